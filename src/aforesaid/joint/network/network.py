"""A reader of words and the heads above it."""

from torch import Tensor, nn
from torch.nn import functional

from aforesaid.joint.network.heads import PAIR_WIDTH, Heads
from aforesaid.joint.network.readers import FrozenReader, TunedReader
from aforesaid.joint.network.transformer import Transformer


class TunedNetwork(nn.Module):
    """Holds its own fine-tuned encoder, and is exported to ONNX."""

    def __init__(self, encoder: Transformer, width: int) -> None:
        super().__init__()
        self.reader = TunedReader(encoder, width)
        self.heads = Heads(width)


class FrozenNetwork(nn.Module):
    """Reads a frozen encoder, which is not among its weights."""

    def __init__(self, *, features: int, attention: int, width: int) -> None:
        super().__init__()
        self.reader = FrozenReader(features, width)
        self.heads = Heads(width)
        self.attention = nn.Linear(attention, PAIR_WIDTH)

    def attended(self, attention: Tensor, candidates: int) -> Tensor:
        """What `attention_between` adds to the pair scorer's hidden layer: nothing for mentions before the window."""
        hidden = self.attention(attention.float() / 32)
        return functional.pad(hidden, (0, 0, candidates - attention.shape[1], 0))


Network = TunedNetwork | FrozenNetwork
