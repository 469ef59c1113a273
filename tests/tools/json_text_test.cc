#include "tools/util/json_text.h"

#include <cmath>
#include <nlohmann/json.hpp>

#include "gtest/gtest.h"

namespace wildzero {
namespace {

TEST(JsonTextTest, IsOneLineInTheOrderGiven) {
  EXPECT_EQ(JsonText({{"b", Json::array({1, 2})},
                      {"a", "x,\ny"},
                      {"empty", Json::object()},
                      {"odds", std::nan("")}}),
            R"({"b": [1, 2], "a": "x,\ny", "empty": {}, "odds": null})");
}

TEST(JsonTextTest, ReplacesWhatIsNotUtf8) {
  EXPECT_EQ(JsonText({{"M\xFCller", "M\u00FCller"}}),
            "{\"M\uFFFDller\": \"M\u00FCller\"}");
}

}  // namespace
}  // namespace wildzero
