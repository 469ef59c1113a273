/* Nothing else may meet the Protobuf or Abseil of another package. */
{ global: PyInit__engine; local: *; };
