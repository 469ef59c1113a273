"""The layers of the code, of which each may use only those before it."""

_LAYERS = [
    "engine/util",
    "engine/board",
    "engine/rules",
    "engine/game",
    "engine/notation",
    "engine/messages",
    "engine/variants",
    "engine/nn",
    "engine/solve",
    "engine/search",
    "engine/player",
    "engine/protocol",
    "engine/arena",
    "proto/rpc",
    "selfplay",
    "trainer",
    "tools",
    "python",
    "tests",
]

def above(layer):
    """The visibility of a layer: itself and all that come later.

    Args:
      layer: One of the layers.

    Returns:
      A list for `visibility`.
    """
    return ["//%s:__subpackages__" % name for name in _LAYERS[_LAYERS.index(layer):]]

def above_but_search(layer):
    """The same for what brings in Protobuf, which search does without.

    Args:
      layer: One of the layers.

    Returns:
      A list for `visibility`.
    """
    return [label for label in above(layer) if "engine/search" not in label]
