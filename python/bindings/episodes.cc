#include <nanobind/ndarray.h>

#include <algorithm>
#include <mutex>
#include <string>
#include <vector>

#include "engine/notation/move_text.h"
#include "python/bindings/bindings.h"
#include "python/games/episode_batch.h"

namespace wildzero {
namespace {

using nb::literals::operator""_a;

template <typename Number>
using Array = nb::ndarray<Number, nb::c_contig, nb::device::cpu>;

struct PyTask {
  PyVariant variant;
  std::shared_ptr<const Task> task;
};

struct PyEpisode : Episode {
  PyEpisode(const PyTask& task, std::optional<uint64_t> seed)
      : Episode(task.task, SeedOr(seed)), variant(task.variant) {
    Check(Reset());
  }

  int NumberOf(std::string_view move) const {
    const auto found =
        std::ranges::find(choices(), ChoiceNamed(play().game(), move));
    if (found == choices().end()) throw nb::value_error("the game has ended");
    return numbers()[found - choices().begin()];
  }

  PyVariant variant;
};

class PyBatch {
 public:
  PyBatch(const PyTask& task, int count, int threads)
      : variant_(task.variant), batch_(task.task, count, threads) {
    if (count < 1 || threads < 1)
      throw nb::value_error("there must be a game and a thread");
    batch_.Seed(SeedOr({}));
  }

  void Reset(std::optional<uint64_t> seed, const nb::tuple& tables) {
    const EpisodeBatch::Outputs outputs = OutputsOf(tables);
    const nb::gil_scoped_release unlocked;
    const std::lock_guard lock(mutex_);
    if (seed) batch_.Seed(*seed);
    begun_ = false;
    Check(batch_.Reset(outputs));
    begun_ = true;
  }

  void Step(const Array<const int64_t>& numbers, const nb::tuple& tables) {
    const EpisodeBatch::Outputs outputs = OutputsOf(tables);
    const nb::gil_scoped_release unlocked;
    const std::lock_guard lock(mutex_);
    CheckBegun();
    Check(batch_.Step({numbers.data(), numbers.size()}, outputs));
  }

  Board BoardOf(size_t index) {
    const std::lock_guard lock(mutex_);
    CheckBegun();
    return {variant_, CopyOf(batch_.episodes().at(index).play())};
  }

 private:
  void CheckBegun() const {
    if (!begun_) Check(absl::FailedPreconditionError("call reset() first"));
  }

  template <typename Number>
  Number* Table(nb::handle table, size_t columns) const {
    const auto array = nb::cast<Array<Number>>(table, /*convert=*/false);
    if (array.size() != batch_.episodes().size() * columns)
      throw nb::value_error("a table has the wrong size");
    return array.data();
  }

  EpisodeBatch::Outputs OutputsOf(const nb::tuple& tables) const {
    if (tables.size() != 7) throw nb::value_error("there are seven tables");
    const Task& task = batch_.task();
    return {Table<int8_t>(tables[0], task.inputs()),
            Table<int32_t>(tables[1], task.most_active_inputs()),
            Table<int8_t>(tables[2], task.actions.size()),
            Table<int8_t>(tables[3], 1),
            Table<float>(tables[4], task.seats()),
            Table<bool>(tables[5], 1),
            Table<bool>(tables[6], 1)};
  }

  const PyVariant variant_;
  std::mutex mutex_;
  EpisodeBatch batch_;
  bool begun_ = false;
};

void BindTask(nb::module_& module) {
  using Self = const PyTask&;
  nb::class_<PyTask>(module, "Task")
      .def(
          "__init__",
          [](PyTask* self, const PyVariant& variant, std::string fen,
             int max_plies) {
            new (self)
                PyTask{variant, Checked(Task::Create(
                                    variant.get(), std::move(fen), max_plies))};
          },
          "variant"_a, "fen"_a, "max_plies"_a)
      .def_prop_ro("seats", [](Self self) { return self.task->seats(); })
      .def_prop_ro("inputs", [](Self self) { return self.task->inputs(); })
      .def_prop_ro("most_active_inputs",
                   [](Self self) { return self.task->most_active_inputs(); })
      .def_prop_ro("actions",
                   [](Self self) { return self.task->actions.size(); });
}

void BindEpisode(nb::module_& module) {
  using Self = const PyEpisode&;
  const auto copy = [](auto span) {
    return std::vector(span.begin(), span.end());
  };
  nb::class_<PyEpisode>(module, "Episode")
      .def(nb::init<const PyTask&, std::optional<uint64_t>>(), "task"_a,
           "seed"_a.none())
      .def(
          "reset",
          [](PyEpisode& self, std::optional<uint64_t> seed) {
            if (seed) self.Seed(*seed);
            Check(self.Reset());
          },
          "seed"_a.none())
      .def(
          "step",
          [](PyEpisode& self, int64_t action) {
            Check(self.Step(Checked(self.ChoiceOf(action))));
          },
          "action"_a)
      .def("seat", &Episode::seat)
      .def("terminated", &Episode::terminated)
      .def("truncated", &Episode::truncated)
      .def("reward", &Episode::Reward, "seat"_a)
      .def(
          "inputs",
          [=](Self self, int seat) { return copy(self.InputsFor(seat)); },
          "seat"_a)
      .def("actions", [=](Self self) { return copy(self.numbers()); })
      .def("action_of", &PyEpisode::NumberOf, "move"_a)
      .def(
          "move_of",
          [](Self self, int64_t action) {
            return CoordinateText(self.play().game(),
                                  Checked(self.ChoiceOf(action)));
          },
          "action"_a)
      .def("board",
           [](Self self) { return Board{self.variant, CopyOf(self.play())}; });
}

}  // namespace

void BindEpisodes(nb::module_& module) {
  BindTask(module);
  BindEpisode(module);
  nb::class_<PyBatch>(module, "EpisodeBatch")
      .def(nb::init<const PyTask&, int, int>(), "task"_a, "count"_a,
           "threads"_a)
      .def("reset", &PyBatch::Reset, "seed"_a.none(), "tables"_a)
      .def("step", &PyBatch::Step, "actions"_a, "tables"_a)
      .def("board", &PyBatch::BoardOf, "index"_a);
}

}  // namespace wildzero
