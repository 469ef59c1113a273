// Named implementations of a seam, which add themselves as the program starts.
// So a new one is one file, in a library that is linked with `alwayslink`.
#pragma once

#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/base/no_destructor.h"

namespace wildzero {

// There is one for each type of entry.
template <typename Entry>
class Registry {
 public:
  using Entries = std::map<std::string, Entry, std::less<>>;

  // Make one a constant of the file that defines the entry.
  struct Registration {
    Registration(std::string name, Entry entry) {
      Mutable().emplace(std::move(name), std::move(entry));
    }
  };

  static const Entries& All() { return Mutable(); }

  // Null if there is none.
  static const Entry* Find(std::string_view name) {
    const auto found = All().find(name);
    return found == All().end() ? nullptr : &found->second;
  }

  static std::vector<std::string> Names() {
    std::vector<std::string> names;
    for (const auto& [name, entry] : All()) names.push_back(name);
    return names;
  }

 private:
  static Entries& Mutable() {
    static absl::NoDestructor<Entries> entries;
    return *entries;
  }
};

}  // namespace wildzero
