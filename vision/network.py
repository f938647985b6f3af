"""Running an ONNX model, quietly and on one thread."""

import hashlib
from functools import cache
from pathlib import Path

import onnxruntime

from rules.errors import UserError, why
from vision.types import Array

WEIGHTS = Path(__file__).parents[1] / "models" / "weights"
DETECTOR = WEIGHTS / "detector.onnx"
REFINER = WEIGHTS / "refiner.onnx"
EMBEDDER = WEIGHTS / "embedder.onnx"
COVER = WEIGHTS / "cover.onnx"
STRANGERS = WEIGHTS / "strangers.npy"
BUILT_IN_DECK = WEIGHTS / "built-in.deck"


class ModelError(UserError):
    """A model file is missing, or is not the kind of model that was asked for."""


class Network:
    """Safe to call from several threads."""

    def __init__(self, path: Path) -> None:
        options = onnxruntime.SessionOptions()
        # The models are small, and the second core belongs to the camera and the clips.
        options.intra_op_num_threads = 1
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        options.enable_mem_pattern = False  # it would keep a plan for every size of input
        options.enable_cpu_mem_arena = False  # it would keep all that the first, widest look needed
        options.log_severity_level = 4
        try:
            with path.open("rb"):  # Given the bytes instead, the session would keep them all.
                self._session = onnxruntime.InferenceSession(path, options, ["CPUExecutionProvider"])
        except OSError as error:
            raise ModelError("The model {path} cannot be opened: {cause}.", path=path, cause=why(error)) from error
        except Exception as error:  # ONNX Runtime's own errors share no narrower base
            raise ModelError("{path} is not an ONNX model.", path=path) from error
        self._input = self._session.get_inputs()[0]
        self.input_shape: list[int | str | None] = self._input.shape
        self.metadata: dict[str, str] = self._session.get_modelmeta().custom_metadata_map

    def __call__(self, batch: Array) -> Array:
        output: Array = self._session.run(None, {self._input.name: batch})[0]
        return output


@cache
def shipped(path: Path) -> Network:
    return Network(path)


@cache
def fingerprint(*paths: Path) -> str:
    """A short name for exactly these files' contents."""
    return hashlib.sha256(b"".join(path.read_bytes() for path in paths)).hexdigest()[:12]
