// An input feature, an architecture and a search are each added from one file,
// as this one adds them, and large variants keep all their inputs.
#include <algorithm>
#include <string>

#include "absl/strings/ascii.h"
#include "engine/nn/features/input_feature.h"
#include "engine/nn/sparse/float_weights.h"
#include "engine/util/checksum.h"
#include "selfplay/games/self_play.h"
#include "selfplay/games/self_play_search.h"
#include "tests/support/helpers.h"
#include "trainer/coordinator/run_plan.h"
#include "trainer/learner/learner.h"
#include "trainer/learner/run_encoder.h"

namespace wildzero {
namespace {

using testing::Contains;
using testing::Not;

class PieceCount {
 public:
  static bool AppliesTo(const Rules& /*rules*/) { return true; }

  PieceCount(const Rules& /*rules*/, FeatureSet& features)
      : rows_(features.inputs.Add("count",
                                  {axis::Numbers(features.squares + 1)})),
        slot_(features.AddSlots(1)) {}

  template <typename Bits>
  void Write(const BoardView<Bits>& view, SlotWriter& slots) const {
    slots.Set(slot_, rows_ + Count(view.position.occupied()));
  }

 private:
  const int rows_;
  const int slot_;
};

const RegisterInputFeature<PieceCount> kCount("count");

class LastChoice final : public SelfPlaySearch {
 public:
  explicit LastChoice(const Game& game) : game_(game) {}

  void Observe(Action /*action*/) override {}
  const Decision& Decide(Random& /*random*/) override {
    const Action move = std::ranges::max(game_.Choices());
    return decision_ = {move, 0, 0, {{move, 1}}};
  }
  int64_t evaluations() const override { return 0; }

 private:
  const Game& game_;
  Decision decision_;
};

const SelfPlaySearches::Registration kLast(
    "last",
    [](const Game& game, Evaluator&, const proto::SelfPlayConfig&,
       uint64_t) -> std::unique_ptr<SelfPlaySearch> {
      return std::make_unique<LastChoice>(game);
    });

struct EvenModel final : Model {
  std::unique_ptr<Evaluator> NewEvaluator() const override {
    return std::make_unique<UntrainedEvaluator>();
  }
};

const Architectures::Registration kEven(
    "even",
    {.load = [](const Net&) -> absl::StatusOr<std::shared_ptr<const Model>> {
       return std::make_shared<EvenModel>();
     },
     .tensors = nullptr});

proto::RunConfig Settings(const std::vector<std::string>& assignments) {
  return ReadSettings("", "", assignments).value();
}

std::vector<std::string> InputNames(const Encoder& encoder, const Game& game) {
  const std::vector<std::string> all = encoder.features().inputs.Names();
  Inputs inputs;
  encoder.Encode(game, inputs);
  std::vector<std::string> names;
  for (const FeatureIndex row : inputs.used()) names.push_back(all[row]);
  return names;
}

// The file of a sparse net, after `change`.
template <typename Change>
std::string NetFile(const Variant& variant, const Encoder& encoder,
                    Change change) {
  Random random(1);
  proto::Net net =
      Net::Parse(
          WriteNet(
              variant, encoder,
              FloatWeights::Initial(encoder.features(), kWidthStep, random), 0))
          .value()
          ->stored();
  change(net);
  return Envelope{"WZNT", 1, "net"}.Seal(net.SerializeAsString());
}

TEST(SeamsTest, ANetAndItsCheckpointNameAnAddedInput) {
  const proto::RunConfig config =
      Settings({"net.width=64", "net.extra_inputs=count"});
  const VariantPtr chess = Load("chess");
  Learner learner(config, Trainee::Create(chess, config, nullptr, 1).value());
  const NetPtr net = Net::Parse(learner.NewestNet()).value();
  EXPECT_THAT(net->stored().inputs(),
              ElementsAre("pieces", "status", "pressure", "count"));
  EXPECT_THAT(InputNames(net->encoder(), Play(chess, "", "e4 d5 exd5").game()),
              Contains("count/31"));
  EXPECT_EQ(EncoderOfRun(chess->rules(), {}, learner.Save())->names(),
            net->encoder().names());
}

TEST(SeamsTest, ANetNamesItsArchitecture) {
  const Variant& chess = *Load("chess");
  const NetPtr net =
      Net::Parse(NetFile(chess, EncoderOf(chess), [](proto::Net& stored) {
        stored.set_architecture("even");
      })).value();
  EXPECT_EQ(net->architecture_name(), "even");
  EXPECT_EQ(net->NewEvaluator()->Value({}).value(), 0);
  proto::NetConfig shape;
  CopyShape(*net, shape);
  EXPECT_EQ(shape.architecture(), "even");
  EXPECT_EQ(shape.width(), kWidthStep);
}

TEST(SeamsTest, AnAddedSearchMakesGamesThatTheTrainerTakes) {
  const Variant& chess = *Load("chess");
  const proto::RunConfig config =
      Settings({"self_play.search=last", "self_play.random_plies=0",
                "self_play.max_plies=4"});
  UntrainedEvaluator evaluator;
  const proto::GameRecord record =
      PlaySelf(chess, evaluator, config.self_play(), 1, StopSignal())->record;
  EXPECT_EQ(Action(record.actions(0)),
            std::ranges::max(Play(Load("chess")).game().Legal()));
  EXPECT_EQ(DecodeGame(chess, EncoderOf(chess), record, {1})->size(), 4);
}

TEST(SeamsTest, UnknownNamesAreRefusedWithTheKnownOnes) {
  EXPECT_THAT(ErrorOf(ReadSettings("", "", {"self_play.search=x"})),
              HasSubstr("use one of gumbel, last"));
  EXPECT_THAT(ErrorOf(ReadSettings("", "", {"net.architecture=x"})),
              HasSubstr("use one of convolutional, even, module, sparse"));
  const Variant& chess = *Load("chess");
  EXPECT_THAT(ErrorOf(EncoderFor(chess.rules(),
                                 Settings({"net.extra_inputs=x"}).net())),
              HasSubstr("no input feature 'x'; it has clocks, count"));
  EXPECT_THAT(ErrorOf(Net::Parse(
                  NetFile(chess, EncoderOf(chess),
                          [](proto::Net& net) { net.add_inputs("x"); }))),
              HasSubstr("no input feature 'x'"));
  EXPECT_THAT(ErrorOf(Net::Parse(
                  NetFile(chess, EncoderOf(chess),
                          [](proto::Net& net) { net.set_architecture("x"); }))),
              HasSubstr("the net is 'x'"));
}

// Two boards of 128 squares, with unequal sides, and a king and these kinds.
VariantPtr HugeVariant(std::string_view letters) {
  std::string text = R"(
      parent: "bughouse"
      board { files: 16 ranks: 8 }
      castling { enabled: false }
      black { win { stalemated: LOSES } }
      start { fen: "k15/16/16/16/16/16/16/KR14 b - - 0 1" })";
  for (const char letter : letters) {
    const std::string name(1, letter);
    absl::StrAppend(&text, "\npieces { name: 'piece-",
                    absl::AsciiStrToLower(name), "' letter: '", name,
                    "' moves: 'W' }");
  }
  return ParseVariant(text, "huge.textproto").value();
}

TEST(SeamsTest, TheLargestVariantHasInputsPastSixteenBits) {
  const VariantPtr huge = HugeVariant("ACDEFGHIJLMOSTUVWXYZ");
  const Encoder& encoder = EncoderOf(*huge);
  ASSERT_GT(encoder.features().inputs.Find("ring").first, UINT16_MAX);
  // The rook holds b7 and b8, which leaves the king a7.
  EXPECT_THAT(InputNames(encoder, Play(huge).game()),
              Contains("ring/enemy/2/1"));
}

TEST(SeamsTest, ALargeNetOrRunThatNamesNoInputsHasNoPressure) {
  const VariantPtr huge = HugeVariant("ACDEFGHIJLMOSTUVW");
  std::vector<std::string> names = StandardInputs();
  std::erase(names, "pressure");
  const Encoder old = Encoder::Create(huge->rules(), names).value();
  const auto net = Net::Parse(NetFile(*huge, old, [](proto::Net& stored) {
    stored.clear_inputs();
    stored.clear_architecture();
  }));
  ASSERT_EQ(ErrorOf(net), "ok");
  EXPECT_EQ((*net)->encoder().names(), old.names());
  EXPECT_THAT(EncoderOfRun(huge->rules(), {}, proto::Checkpoint())->names(),
              Not(Contains("pressure")));
  EXPECT_THAT(EncoderOfRun(HugeVariant("ACDEFGHIJLMO")->rules(), {},
                           proto::Checkpoint())
                  ->names(),
              Contains("pressure"));
}

}  // namespace
}  // namespace wildzero
