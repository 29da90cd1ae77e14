import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st

from aforesaid.joint.architectures.packed.encoder import Probe
from aforesaid.joint.architectures.packed.rounding import pack_encoder
from aforesaid.joint.architectures.packed.settings import EncoderSettings
from aforesaid.joint.architectures.tuned.pruning import narrow
from aforesaid.joint.attention import attention_between
from aforesaid.joint.network.transformer import Transformer
from aforesaid.joint.packing import GROUP, LARGEST, packed, unpacked
from aforesaid.joint.settings import EncoderSizes

SIZES = EncoderSizes(vocabulary=90, positions=64, width=32, layers=2, heads=2, inner_width=64, epsilon=1e-5)


@pytest.fixture
def encoder():
    torch.manual_seed(0)
    return Transformer(SIZES).eval().requires_grad_(False)


def error(changed, original):
    return ((changed - original).std() / original.std()).item()


@given(seed=st.integers(0, 99), rows=st.integers(1, 5), groups=st.integers(1, 3))
def test_codes_unpack_to_even_levels_up_to_their_reach(seed, rows, groups):
    rng = np.random.default_rng(seed)
    codes, reach = rng.integers(0, 16, (rows, groups * GROUP)), rng.integers(1, LARGEST + 1, (rows, groups), np.uint8)
    values = unpacked({"m.codes": packed(codes), "m.reach": reach})["m.values"]
    assert values.dtype == np.int8 and np.abs(values).max() <= LARGEST
    assert np.abs(values - (codes / 7.5 - 1) * reach.repeat(GROUP, axis=1)).max() < 0.75


def test_a_packed_encoder_reads_much_as_before(encoder):
    weights = {f"encoder.{name}": each for name, each in pack_encoder(encoder, torch.randint(90, (20, 40))).items()}
    probe, ids = Probe(EncoderSettings(name="", sizes=SIZES, read_layers=(2,)), weights), torch.arange(30)
    features, *attention = probe(ids, torch.arange(30))
    assert 0 < error(features, encoder(ids)) < 0.15
    assert [tuple(layer.shape) for layer in attention] == [(1, 2, 30, 30)] * 2


def test_pruning_drops_the_units_that_do_least(encoder):
    for layer in encoder.layers:
        layer.contract.weight[:, ::2] *= 0.01
    before = encoder(torch.arange(30))
    narrow(encoder, 32, torch.randint(90, (20, 40)))
    assert encoder.layers[0].expand.weight.shape == (32, 32) and encoder.sizes.inner_width == 32
    assert error(encoder(torch.arange(30)), before) < 0.01


def test_attention_goes_between_the_mentions_own_subwords():
    layer = np.zeros((1, 6, 6), np.float32)
    layer[0, 4, [1, 2]] = 0.09, 0.64  # from "she" to the two words of "my sister"
    layer[0, 2, 4] = 0.25
    gone, my_sister, my, she = (-3, -2), (1, 2), (1, 1), (4, 4)
    found = attention_between([layer], np.array([gone, my_sister, my]), np.array([she]), np.array([0]))
    assert found.visible == 3
    assert (found.values / 255).round(1).tolist() == [[0.8, 0.5], [0.3, 0.0]]
