// The subcommands, by the file that holds them.
#pragma once

#include "tools/cli/command.h"

namespace wildzero {

// train_command.cc
CommandInfo TrainInfo();
// role_commands.cc
CommandInfo CoordinatorInfo();
CommandInfo TrainerInfo();
CommandInfo WorkerInfo();
// web_command.cc
CommandInfo WebInfo();
// export_command.cc
CommandInfo ExportInfo();
// status_command.cc
CommandInfo StatusInfo();
// balance_command.cc
CommandInfo BalanceInfo();
// solve_command.cc
CommandInfo SolveInfo();
// tune_commands.cc
CommandInfo TuneSearchInfo();
CommandInfo TuneTrainingInfo();
CommandInfo TuneRulesInfo();
// lab_commands.cc
CommandInfo TournamentInfo();
CommandInfo BookInfo();
CommandInfo AnalyseInfo();
// cluster_commands.cc
CommandInfo LaunchInfo();
CommandInfo CertsInfo();
// verify_command.cc
CommandInfo VerifyInfo();
// show_command.cc
CommandInfo ShowInfo();
// rules_commands.cc
CommandInfo VariantsInfo();
CommandInfo PerftInfo();
// file_commands.cc
CommandInfo ReplayInfo();
CommandInfo ImportInfo();
// match_command.cc
CommandInfo MatchInfo();
// engine_commands.cc
CommandInfo UciInfo();
CommandInfo XboardInfo();
CommandInfo BenchInfo();

}  // namespace wildzero
