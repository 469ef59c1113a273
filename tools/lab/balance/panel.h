// A panel is several nets, trained apart, whose games measure one variant.
// Their differences show how far another run's figures might differ.
#pragma once

#include <string>
#include <vector>

#include "tools/lab/lab.h"
#include "tools/lab/report/report.h"

namespace wildzero {

struct PanelPlan {
  RunPlan run;  // With one variant. Its time is for all the nets.
  int seeds = 1;
  Lab::Training training = Lab::Training::kUpToBudget;
  NetPtr initial = nullptr;
};

// How many nets to share this much training among.
int SeedsFor(absl::Duration time);

// The first net is that of the plan's run.
absl::StatusOr<std::vector<TrainedNets>> TrainPanel(Lab& lab,
                                                    const PanelPlan& plan);

// The nodes a move that suit a measurement of this length. They grow with its
// square root, and so do the games.
int64_t NodesFor(absl::Duration time, int threads);

// How a net plays when it measures: by its strongest search, under a limit on
// nodes so that the games repeat.
proto::JobPlayer MeasuringPlayer(const Lab& lab, const std::string& net,
                                 const proto::SearchConfig& search,
                                 int64_t nodes);

// It plays itself from the variant's own starts, varied by its own choices.
Series SelfPlaySeries(const VariantPtr& variant, proto::JobPlayer player,
                      int64_t games, uint64_t seed);

template <typename Part>
Part Joined(const std::vector<Part>& parts) {
  Part all;
  for (const Part& part : parts)
    all.insert(all.end(), part.begin(), part.end());
  return all;
}

// Widens the figures of all nets' games by those of each net's alone.
void AddSpreadOfNets(std::vector<Section>& pooled,
                     const std::vector<std::vector<Section>>& by_net);

// What `describe` makes of the data of all nets, with the spread between them.
template <typename Part, typename Describe>
std::vector<Section> AcrossNets(const std::vector<Part>& by_net,
                                Describe describe) {
  std::vector<Section> pooled = describe(Joined(by_net));
  std::vector<std::vector<Section>> singles;
  for (const Part& part : by_net) {
    if (!part.empty()) singles.push_back(describe(part));
  }
  AddSpreadOfNets(pooled, singles);
  return pooled;
}

// The same, for one figure.
Figure OverPanel(const std::vector<Games>& by_net,
                 Figure (*measure)(const Games&));

}  // namespace wildzero
