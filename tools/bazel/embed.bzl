"""Builds text files into a program."""

_SCRIPT = """
{{
  echo '#pragma once'
  echo '#include <string_view>'
  echo 'namespace wildzero {{'
  echo 'struct EmbeddedFile {{ std::string_view path, text; }};'
  echo 'inline constexpr EmbeddedFile {array}[] = {{'
  for file in $(SRCS); do
    printf '{{"%s", R"embedded(' "$$file"
    cat "$$file"
    echo ')embedded"}},'
  done
  echo '}};'
  echo '}}'
}} > $@
"""

def embedded_files(name, array, srcs, **kwargs):
    """A header `<name>.h` with the path and text of each file.

    Args:
      name: The name of the library.
      array: The name of the C++ array.
      srcs: The files, in the order of the array.
      **kwargs: Common attributes, such as `visibility`.
    """
    native.genrule(
        name = name + "_generate",
        srcs = srcs,
        outs = [name + ".h"],
        cmd = _SCRIPT.format(array = array),
    )
    native.cc_library(name = name, hdrs = [name + ".h"], **kwargs)
