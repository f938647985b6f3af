"""A frame in, a `Scene` out: the steadied table, its plane, its light, and what is in plain view. Start at `model`."""

from vision.scene.model import SceneModel
from vision.scene.scene import Scene
from vision.scene.settings import SceneSettings

__all__ = ["Scene", "SceneModel", "SceneSettings"]
