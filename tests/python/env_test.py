"""The environments."""

import contextlib
import importlib.util
import io
import sys
import threading
import unittest
import warnings

import numpy as np
import wildzero


def random_actions(step, chooser):
    return [chooser.choice(np.flatnonzero(mask)) for mask in step.action_mask]


class VectorEnvTest(unittest.TestCase):
    def test_each_choice_of_each_variant_has_one_action(self):
        chooser = np.random.default_rng(1)
        for variant in wildzero.variants():
            with self.subTest(variant):
                games = wildzero.vector_env(variant, 2)
                step = games.reset(seed=1)
                for _ in range(150):
                    board = games.board(1)
                    self.assertEqual(step.action_mask[1].sum(), len(board.choices()))
                    self.assertEqual(set(np.flatnonzero(step.observation[1])), set(board.features()[0]))
                    self.assertEqual(set(step.inputs[1]) - {0}, set(board.features()[0]))
                    step = games.step(random_actions(step, chooser))

    def test_both_sides_number_a_move_alike(self):
        games = wildzero.vector_env("no-castling", 1)
        games.reset()
        for _ in range(2):
            games.step([64 * 12 + 28])
        self.assertEqual(games.board(0).history(), ["e2e4", "e7e5"])

    def test_rule_parts_have_blocks_of_their_own(self):
        def mask_after(variant, actions, **options):
            games = wildzero.vector_env(variant, 1, **options)
            step = games.reset()
            for action in actions:
                step = games.step([action])
            return step, games.board(0).history()

        # Moves, four kinds of promotion, castling and a pass come first, and 128 spares last.
        usual = 64 * 64 + 4 * 8 * 64 + 2 * 64 + 1
        self.assertEqual(mask_after("chess", [])[0].action_mask.shape, (1, usual + 128))
        step, history = mask_after("duck", [64 * 12 + 28, usual + 35])
        self.assertEqual((step.action_mask.shape, history), ((1, usual + 64 + 128), ["e2e4", "wall:d5"]))
        self.assertFalse(mask_after("duck", [64 * 12 + 28], max_plies=1)[0].truncated[0])
        gating = mask_after("seirawan", [])[0].action_mask[0]
        self.assertEqual((gating.sum(), gating[-128:].sum()), (28, 0))

    def test_a_game_that_ends_is_rewarded_and_begins_again(self):
        fen = "6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1"
        games = wildzero.vector_env("chess", 2, fen=fen, max_plies=1)
        games.reset()
        self.assertRaisesRegex(ValueError, "game 1", games.step, [56, 63])
        step = games.step([56, 8])  # Ra8 mates, and Ra2 does not.
        self.assertEqual(step.rewards.tolist(), [[1, -1], [0, 0]])
        self.assertEqual((step.terminated.tolist(), step.truncated.tolist()), ([True, False], [False, True]))
        self.assertEqual(games.board(0).fen(), fen)

    def test_partners_share_their_reward(self):
        chooser = np.random.default_rng(1)
        games = wildzero.vector_env("bughouse", 16)
        step, seats = games.reset(seed=1), set()
        while not step.rewards.any():
            step = games.step(random_actions(step, chooser))
            seats.update(step.seat.tolist())
        self.assertEqual(seats, {0, 1, 2, 3})
        self.assertIn(step.rewards[step.rewards.any(axis=1)][0].tolist(), [[1, -1, -1, 1], [-1, 1, 1, -1]])

    def test_hidden_pieces_do_not_show(self):
        def seen(variant, fen):
            step = wildzero.vector_env(variant, 1, fen=fen).reset()
            return step.observation.tobytes(), step.action_mask.tobytes()

        fens = "4k3/8/n7/8/8/8/8/R3K3 w - - 0 9", "1k6/8/8/7n/8/8/8/R3K3 w - - 0 9"
        self.assertTrue(seen("kriegspiel", fens[0]) == seen("kriegspiel", fens[1]))
        self.assertFalse(seen("chess", fens[0]) == seen("chess", fens[1]))

    def test_a_seed_gives_the_same_games_on_any_threads(self):
        def histories(seed, threads):
            games = wildzero.vector_env("dice", 5, threads=threads)
            step = games.reset(seed)
            for _ in range(20):
                step = games.step(step.action_mask.argmax(axis=1))
            return [games.board(game).history() for game in range(5)]

        self.assertEqual(histories(1, 1), histories(1, 3))
        self.assertNotEqual(histories(1, 1), histories(2, 1))

    def test_the_engine_steps_without_the_gil(self):
        games = wildzero.vector_env("chess", 2000)
        actions, tables = games.reset().action_mask.argmax(axis=1), games._blank()
        self.addCleanup(sys.setswitchinterval, sys.getswitchinterval())
        sys.setswitchinterval(1000)  # A thread now keeps the GIL until it lets go.
        stepping, seen = threading.Event(), []
        watcher = threading.Thread(target=lambda: (stepping.wait(), seen.append(True)))
        watcher.start()
        stepping.set()
        games._batch.step(actions, tables)
        for _ in range(100):
            if not seen:
                games._batch.reset(None, tables)
        self.assertTrue(seen)
        watcher.join()


@unittest.skipUnless(importlib.util.find_spec("pettingzoo"), "PettingZoo is not installed")
class PettingZooTest(unittest.TestCase):
    def test_its_own_tests_pass_for_every_variant(self):
        from pettingzoo.test import api_test, seed_test

        self.enterContext(warnings.catch_warnings(action="ignore"))
        self.enterContext(contextlib.redirect_stdout(io.StringIO()))
        for variant in wildzero.variants():
            with self.subTest(variant):
                api_test(wildzero.env(variant), num_cycles=1000)
                seed_test(lambda: wildzero.env(variant, seed=1), num_cycles=20)

    def test_fools_mate(self):
        env = wildzero.env("chess")
        env.reset()
        for move in "f3 e5 g4 Qh4".split():
            self.assertEqual(env.move_of(env.action_of(move)), env.board().coordinates(move))
            env.step(env.action_of(move))
        self.assertEqual(env.rewards, {"player_0": -1, "player_1": 1})
        self.assertTrue(all(env.terminations.values()))

    def test_a_waiting_seat_learns_nothing_of_the_other(self):
        env = wildzero.env("kriegspiel")
        env.reset()
        for move in "e2e4 e7e5 e4e5".split():
            env.step(env.action_of(move))
        self.assertEqual(env.agent_selection, "player_0")
        self.assertFalse(any(table.any() for table in env.observe("player_1").values()))
