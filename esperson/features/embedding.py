"""Sentence embeddings of English text, by all-MiniLM-L6-v2 on ONNX Runtime."""

from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from esperson.errors import SetupError

VECTOR_SIZE = 384
ENCODER_FILES = "onnx/model_quantized.onnx", "tokenizer.json"

# So few levels move a cosine by about 0.01, and compress to under four bits each.
_LEVELS_IN_A_UNIT = 50


class Encoder:
    """Threads may share it."""

    def __init__(self, folder: str) -> None:
        import onnxruntime
        from tokenizers import Tokenizer

        options = onnxruntime.SessionOptions()
        # Pages are spread over processes already.
        options.intra_op_num_threads = options.inter_op_num_threads = 1
        onnxruntime.disable_telemetry_events()
        model, vocabulary = (str(Path(folder, name)) for name in ENCODER_FILES)
        try:
            self._session = onnxruntime.InferenceSession(model, options, ["CPUExecutionProvider"])
            tokenizer = Tokenizer.from_file(vocabulary)
            tokenizer.padding = None
            self._tokenizer = tokenizer.compile()
            self.encode("").reshape(VECTOR_SIZE)
        except Exception as error:  # neither library has a class for its errors
            raise SetupError(
                f"The sentence model in {folder} cannot be loaded: {error} "
                "Delete that folder if esperson fetched it, or else correct ESPERSON_SENTENCE_MODEL."
            ) from None

    def encode(self, text: str) -> NDArray[np.int8]:
        """One text at a time, since a quantised model's answer depends on the rest of its batch."""
        ids = np.array([self._tokenizer.encode(text).ids], np.int64)
        inputs = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        mean = self._session.run(None, inputs)[0][0].mean(0)
        return np.asarray(np.rint(mean * _LEVELS_IN_A_UNIT / np.linalg.norm(mean)), np.int8)


@cache
def encoder(folder: str) -> Encoder:
    """The process's one copy of the model."""
    return Encoder(folder)
