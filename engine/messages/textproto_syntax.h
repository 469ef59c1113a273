// Turns Protobuf's syntax errors into ones that name the line and the cure.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "google/protobuf/descriptor.h"
#include "google/protobuf/io/tokenizer.h"

namespace wildzero {

using google::protobuf::io::Tokenizer;
using Token = Tokenizer::Token;

// Without a byte order mark, and with lines that end in LF. Protobuf ends a
// comment, and counts a line, at nothing else.
std::string WithPlainLines(std::string_view text);

struct Tokens {
  std::vector<Token> tokens;
  bool well_formed = true;
};

Tokens Tokenize(std::string_view text);

struct SyntaxError {
  int line = 0;  // From 0, as is the column.
  int column = 0;
  std::string message;
};

// `error` is the first that Protobuf gave for `text`, a message of type `type`.
SyntaxError Explain(SyntaxError error, std::string_view text,
                    const google::protobuf::Descriptor& type);

// "use one of A, B, C".
std::string ListValues(const google::protobuf::EnumDescriptor& type);

}  // namespace wildzero
