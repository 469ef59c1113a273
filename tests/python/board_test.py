"""Boards and opponents, against python-chess and the program."""

import ast
import io
import json
import pathlib
import random
import unittest

import chess.pgn
import chess.variant
import wildzero
from program import ROOT, ProgramTest

PEERS = {"chess": "chess", "atomic": "atomic", "crazyhouse": "crazyhouse", "horde": "horde", "antichess": "antichess"}


class BoardTest(unittest.TestCase):
    def test_random_games_agree_with_python_chess(self):
        chooser = random.Random(1)
        for variant, peer in PEERS.items():
            for _ in range(5):
                ours, theirs = wildzero.Board(variant), chess.variant.find_variant(peer)()
                while not ours.is_over():
                    self.assertCountEqual(ours.legal_moves(), [move.uci() for move in theirs.legal_moves])
                    self.assertEqual(ours.turn, chess.COLOR_NAMES[theirs.turn])
                    move = chooser.choice(ours.legal_moves())
                    self.assertEqual(theirs.parse_san(ours.san(move)).uci(), move)
                    ours.push(ours.san(move))
                    theirs.push_uci(move)
                self.assertEqual(ours.result(), theirs.result(claim_draw=True))
                self.assertEqual(type(theirs)(ours.fen()).board_fen(), theirs.board_fen())
                self.assertEqual(chess.pgn.read_game(io.StringIO(ours.pgn())).end().board().fen(), theirs.fen())

    def test_history_copies_and_taking_back(self):
        board = wildzero.Board()
        for move in "f3 e7e5 g4 Qh4".split():
            board.push(move)
        copy = board.copy()
        board.pop()
        self.assertEqual(copy.history(san=True), ["f3", "e5", "g4", "Qh4#"])
        self.assertEqual((copy.result(), copy.ending(), copy.is_check()), ("0-1", "checkmate", True))
        self.assertEqual((board.history(), board.result()), (["f2f3", "e7e5", "g2g4"], "*"))

    def test_castling_is_named_by_each_positions_own_rook(self):
        for rank, rights, move in [("4K1R1", "G", "e1g1"), ("4K2R", "H", "e1h1")]:
            self.assertIn(move, wildzero.Board("chess960", f"4k3/8/8/8/8/8/8/{rank} w {rights} - 0 1").legal_moves())

    def test_a_variant_from_a_file(self):
        board = wildzero.Board(ROOT / "samples/minichess.textproto")
        self.assertCountEqual(board.legal_moves(), "a2a3 b2b3 c2c3 d2d3 e2e3 b1a3 b1c3".split())

    def test_chance_and_secrets(self):
        self.assertAlmostEqual(sum(wildzero.Board("dice").chances().values()), 1, places=5)
        board = wildzero.Board("kriegspiel")
        self.assertTrue(board.attempt("e4") and board.attempt("e5"))
        self.assertTrue(board.fen("white").startswith("8/8/8/8/4P3/8/PPPP1PPP/RNBQKBNR"))
        self.assertIn("e4e5", board.choices())
        self.assertFalse(board.attempt("e4e5"))
        self.assertEqual(board.turn, "white")

    def test_fog_hides_pieces_and_refuses_no_choice(self):
        board = wildzero.Board("fog-of-war")
        self.assertTrue(board.attempt("e4") and board.attempt("d5"))
        self.assertTrue(board.fen("white").startswith("8/8/8/3p4/4P3/8/PPPP1PPP/RNBQKBNR"))
        self.assertCountEqual(board.choices(), board.legal_moves())

    def test_bad_input_is_named_and_changes_nothing(self):
        board = wildzero.Board()
        self.assertRaisesRegex(ValueError, "e5", board.push, "e5")
        self.assertRaises(IndexError, board.pop)
        self.assertEqual(board.fen(), chess.STARTING_FEN)
        self.assertRaisesRegex((ValueError, FileNotFoundError), "atomic", wildzero.Board, "atomik")
        self.assertRaises(ValueError, wildzero.Board, "chess", "8/8 w")

    def test_the_stubs_list_what_the_extension_has(self):
        stubs = ast.parse((pathlib.Path(wildzero.__file__).parent / "_engine.pyi").read_text())
        for stub in (node for node in stubs.body if isinstance(node, ast.ClassDef)):
            stated = {node.name for node in stub.body if isinstance(node, ast.FunctionDef)}
            real = set(vars(getattr(wildzero._engine, stub.name)))
            self.assertEqual(*({name for name in names if name[0] != "_"} for names in (stated, real)))


class OpponentTest(ProgramTest):
    def test_the_shipped_net_beats_random_play(self):
        board = wildzero.Board("three-check")
        players = {"white": wildzero.Opponent("three-check", "random", seed=1), "black": wildzero.Opponent("3check", nodes=200)}
        while not board.is_over():
            board.push(players[board.turn].choose(board))
        self.assertEqual(board.result(), "0-1")
        self.assertRaisesRegex(ValueError, "over", players["black"].choose, board)
        self.assertRaisesRegex(ValueError, "three-check", players["black"].choose, wildzero.Board())

    def test_it_plays_with_secrets_cards_and_teams(self):
        for variant in ["kriegspiel", "delirious-bughouse"]:
            board, opponent = wildzero.Board(variant), wildzero.Opponent(variant, nodes=8, seed=1)
            while len(board.history()) < 30 and not board.is_over():
                if board.chances():
                    board.push(next(iter(board.chances())))
                else:
                    move = opponent.choose(board)
                    self.assertIn(move, board.choices())
                    board.attempt(move)

    def test_exported_weights_evaluate_as_the_program_does(self):
        self.wildzero(*"export --from shipped atomic --weights w.safetensors".split())
        analysed = json.loads(self.wildzero(*"analyse atomic --net shipped --nodes 0 --json".split()))
        wdl, policy = wildzero.Opponent("atomic", self.home / "w.safetensors").evaluate(wildzero.Board("atomic"))
        self.assertEqual(list(wdl), analysed["wdl"])
        for move, probability in analysed["policy"].items():
            self.assertAlmostEqual(policy[move], probability, places=3)
