"""The engine, under python-chess and under XBoard."""

import logging
import re
import shutil
import subprocess
import unittest

import chess
import chess.engine
import chess.variant
from program import ENGINE, ProgramTest

BOT_OPTIONS = {"Move Overhead": 100, "Threads": 4, "Hash": 512, "SyzygyPath": "./syzygy/", "UCI_ShowWDL": True}


def boards():
    return [chess.Board.from_chess960_pos(77), *(variant() for variant in chess.variant.VARIANTS)]


class PythonChessTest(ProgramTest):
    def open(self, protocol):
        engine = chess.engine.SimpleEngine.popen(protocol, ENGINE)
        self.addCleanup(engine.close)
        return engine

    def play_out(self, engine, board, limit, **options):
        """python-chess raises on an illegal move."""
        while not board.is_game_over(claim_draw=True) and board.ply() < 160:
            board.push(engine.play(board, limit, **options).move)
        self.assertGreater(board.ply(), 2)

    def test_plays_every_variant_over_uci_with_a_bots_options(self):
        engine = self.open(chess.engine.UciProtocol)
        engine.configure(BOT_OPTIONS)
        with self.assertNoLogs("chess.engine", logging.WARNING):
            for board in boards():
                with self.subTest(board.uci_variant):
                    self.play_out(engine, board, chess.engine.Limit(nodes=400), info=chess.engine.INFO_ALL)

    def test_plays_every_variant_over_xboard(self):
        engine = self.open(chess.engine.XBoardProtocol)
        # It warns of `setup` and `piece`, which it has no use for.
        self.enterContext(self.assertLogs("chess.engine", logging.WARNING))
        engine.configure({"memory": 16, "cores": 2, "MoveOverhead": 20})
        for board in boards():
            with self.subTest(board.uci_variant):
                self.play_out(engine, board, chess.engine.Limit(depth=2), game=object(), info=chess.engine.INFO_ALL)

    def test_ponders_and_is_hit_or_missed(self):
        engine = self.open(chess.engine.UciProtocol)
        board = chess.variant.ThreeCheckBoard()
        for turn in range(6):
            result = engine.play(board, chess.engine.Limit(white_clock=1, black_clock=1), ponder=True)
            board.push(result.move)
            self.assertIn(result.ponder, board.legal_moves)
            board.push(result.ponder if turn < 4 else next(iter(board.legal_moves)))
            if turn == 4:
                board.reset()

    def test_analyses_chosen_moves_with_the_shipped_net(self):
        engine = self.open(chess.engine.UciProtocol)
        engine.configure({"UCI_ShowWDL": True})
        moves = [chess.Move.from_uci(text) for text in ("f2f3", "e2e4")]
        lines = engine.analyse(chess.variant.ThreeCheckBoard(), chess.engine.Limit(nodes=5000), multipv=3, root_moves=moves)
        self.assertEqual([line["pv"][0].uci() for line in lines], ["e2e4", "f2f3"])
        self.assertEqual(lines[0]["wdl"].white().total(), 1000)
        self.assertGreater(lines[0]["score"].white(), lines[1]["score"].white())

    def test_an_endless_analysis_stops(self):
        for protocol in (chess.engine.UciProtocol, chess.engine.XBoardProtocol):
            engine = self.open(protocol)
            with engine.analysis(chess.variant.AtomicBoard()) as analysis:
                self.assertIn(next(info for info in analysis if "pv" in info)["pv"][0], chess.Board().legal_moves)
            engine.ping()

    def test_moves_where_a_draw_could_be_claimed(self):
        repeated = chess.Board()
        for text in "Nf3 Nf6 Ng1 Ng8".split() * 3:
            repeated.push_san(text)
        for protocol in (chess.engine.UciProtocol, chess.engine.XBoardProtocol):
            engine = self.open(protocol)
            for board in (repeated, chess.Board("4k3/8/8/8/8/8/8/R3K3 w - - 120 90")):
                self.assertTrue(board.can_claim_draw())
                self.assertIn(engine.play(board, chess.engine.Limit(depth=2)).move, board.legal_moves)


@unittest.skipUnless(shutil.which("xboard") and shutil.which("xvfb-run"), "needs xboard and xvfb")
class XboardTest(ProgramTest):
    """XBoard judges each move itself, by its own rules or by those that the engine has sent."""

    def match(self, variant):
        """At the lowest level the moves are random, and so try many rules."""
        command = (
            f"xvfb-run -a xboard -fcp '{ENGINE} --seed 1' -scp '{ENGINE} --seed 2' -variant {variant} -matchGames 2 -tc 1 "
            "-firstOptions SkillLevel=0 -secondOptions SkillLevel=0 "
            "-testLegality true -noGUI -saveGameFile games.pgn -popupExitMessage false -saveSettingsOnExit false "
            "-adjudicateDrawMoves 100 -matchPause 10 -soundMove '' -settingsFile /dev/null"
        )
        subprocess.run(command, shell=True, cwd=self.home, capture_output=True, timeout=120)
        games = (self.home / "games.pgn").read_text()
        (self.home / "games.pgn").unlink()
        return games

    def test_plays_known_and_engine_defined_variants(self):
        for variant in "normal fischerandom atomic crazyhouse shatranj wildebeest kingofthehill shuffle".split():
            with self.subTest(variant):
                games = self.match(variant)
                self.assertEqual(len(re.findall(r'\[Result "(1-0|0-1|1/2-1/2)"', games)), 2, games)
                self.assertNotRegex(games, "(?i)forfeit|false|illegal|invalid|on time")
                self.assertRegex(games, r"\s10\.\s")
