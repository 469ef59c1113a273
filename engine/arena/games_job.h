// Plays the games that the lab asks for, on a worker or in the lab itself.
#pragma once

#include <functional>
#include <span>
#include <string>

#include "engine/arena/player.h"
#include "engine/util/threads.h"
#include "proto/lab.pb.h"
#include "proto/run.pb.h"

namespace wildzero {

struct JobPlayers {
  std::function<absl::StatusOr<NetPtr>(const std::string& hash)> net;
  // Null on a worker, which starts no program that a job names.
  std::function<absl::StatusOr<PlayerFactory>(const std::string& name)> outside;
};

// On one thread. Cancelled if stopped.
absl::StatusOr<proto::GamesResult> PlayJob(const proto::GamesJob& job,
                                           const VariantPtr& variant,
                                           const JobPlayers& players,
                                           const StopSignal& stop);

// An error unless the game's actions are legal. It stops after `plies` moves,
// or at the end of a turn of several that is then under way.
absl::StatusOr<Playthrough> Replay(const VariantPtr& variant,
                                   const proto::PlayedGame& game,
                                   int plies = 1 << 30);

// 1, 0.5 or 0.
double WhiteScore(const proto::PlayedGame& game);

bool IsForfeit(const proto::PlayedGame& game);
Ending EndingOf(const proto::PlayedGame& game);
// For the first player, of games that come in pairs.
proto::MatchTally TallyPairs(std::span<const proto::PlayedGame> games);

}  // namespace wildzero
