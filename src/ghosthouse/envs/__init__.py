"""Environments for reinforcement learning. Importing this registers them with Gymnasium.

The names in `__all__` are public. A change that alters results gets a new version in the id.
"""

from typing import TYPE_CHECKING

from ghosthouse.base.lazy import lazy_getattr, require_extra

require_extra("rl", "ghosthouse.envs", "gymnasium", "pettingzoo")

if TYPE_CHECKING:
    from ghosthouse.envs.ants import ants_parallel_env
    from ghosthouse.envs.features import FEATURE_NAMES
    from ghosthouse.envs.grid import CHANNEL_NAMES
    from ghosthouse.envs.zoo import env, parallel_env

__all__ = ["CHANNEL_NAMES", "FEATURE_NAMES", "ants_parallel_env", "env", "parallel_env"]

_HOMES = {
    "CHANNEL_NAMES": "grid",
    "FEATURE_NAMES": "features",
    "ants_parallel_env": "ants",
    "env": "zoo",
    "parallel_env": "zoo",
}

if not TYPE_CHECKING:
    __getattr__ = lazy_getattr(__name__, _HOMES)


def _register() -> None:
    import gymnasium

    for name in ("PacMan", "Versus", "Ghosts"):
        gymnasium.register(
            f"ghosthouse/{name}-v0",
            entry_point=f"{__name__}.single:{name}Env",
            vector_entry_point=f"{__name__}.vector:{name}VectorEnv",
        )


_register()
