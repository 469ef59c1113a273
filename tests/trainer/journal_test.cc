#include "trainer/coordinator/journal.h"

#include "tests/support/helpers.h"

namespace wildzero {
namespace {

using testing::Contains;
using testing::Key;
using testing::Not;
using testing::Pair;

proto::RunStatus StatusAt(double seconds, int64_t positions, int64_t white,
                          int64_t black) {
  proto::RunStatus status;
  status.set_seconds_trained(seconds);
  proto::VariantStatus& variant = *status.add_variants();
  variant.set_name("v");
  variant.mutable_counts()->set_positions(positions);
  variant.mutable_counts()->set_white_wins(white);
  variant.mutable_counts()->set_black_wins(black);
  return status;
}

std::map<std::string, float> ScalarsOf(const proto::Event& event) {
  std::map<std::string, float> scalars;
  for (const auto& scalar : event.summary().scalars())
    scalars[scalar.tag()] = scalar.value();
  return scalars;
}

TEST(JournalTest, GivesRatesAndSharesSinceTheLastEvent) {
  const RunDirectory run(ScratchDirectory());
  Journal journal(run, 1);
  for (const proto::RunStatus& status :
       {StatusAt(10, 1000, 50, 50), StatusAt(11, 1200, 60, 50),
        StatusAt(14, 3000, 80, 60),
        // The trainer has restarted.
        StatusAt(18, 3400, 5, 15)}) {
    ASSERT_OK(journal.Note(status, false));
  }
  const std::vector<proto::Event> events = ReadEvents(run.Events("v"));
  ASSERT_EQ(events.size(), 2);
  EXPECT_EQ(events[0].step(), 3000);
  EXPECT_THAT(ScalarsOf(events[0]),
              testing::AllOf(Contains(Pair("speed/positions", 500)),
                             Contains(Pair("results/white", 0.75)),
                             Not(Contains(Key("loss/value")))));
  EXPECT_THAT(ScalarsOf(events[1]), Contains(Pair("results/white", 0.25)));
}

TEST(JournalTest, ATornFileHidesOnlyItsOwnTail) {
  const RunDirectory run(ScratchDirectory());
  for (const int start : {1, 2}) {
    Journal journal(run, start);
    for (const int step : {1, 2})
      ASSERT_OK(journal.Note(StatusAt(0, 10 * start + step, 0, 0), true));
  }
  const Path first = ListDirectory(run.Events("v"))[0];
  std::filesystem::resize_file(first, std::filesystem::file_size(first) - 3);
  std::vector<int64_t> steps;
  for (const proto::Event& event : ReadEvents(run.Events("v")))
    steps.push_back(event.step());
  EXPECT_THAT(steps, ElementsAre(11, 21, 22));
}

}  // namespace
}  // namespace wildzero
