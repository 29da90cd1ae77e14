"""The query transform and LlamaIndex's own messages, with the real library."""

from llama_index.core.indices.query.query_transform.base import IdentityQueryTransform
from llama_index.core.llms import ChatMessage
from llama_index.core.memory import ChatMemoryBuffer
from llama_index.core.retrievers import BaseRetriever, TransformRetriever
from llama_index.core.schema import NodeWithScore, QueryBundle, TextNode

import aforesaid
from aforesaid.integrations.llama_index import StandaloneQueryTransform

HISTORY = [
    ChatMessage("You answer questions about our shop.", role="system"),
    ChatMessage("Tell me about the Orion router."),
    ChatMessage(role="assistant"),
    ChatMessage("ports: 4", role="tool"),
    ChatMessage("The Orion router has four ports.", role="assistant"),
]
ASKED, ALONE = "How much does it cost?", "How much does the Orion router cost?"


class Echo(BaseRetriever):
    def _retrieve(self, query_bundle):
        return [NodeWithScore(node=TextNode(text=query_bundle.query_str))]


class Marking(IdentityQueryTransform):
    def _run(self, query_bundle, metadata):
        return QueryBundle(f"passed on: {query_bundle.query_str}")


def test_messages_are_taken_as_they_are():
    assert [(turn.speaker, turn.text) for turn in aforesaid.resolve(HISTORY).turns] == [
        ("user", "Tell me about the Orion router."),
        ("assistant", "The Orion router has four ports."),
    ]


def test_a_retriever_follows_a_memory():
    memory = ChatMemoryBuffer.from_defaults(tokenizer_fn=str.split)
    retriever = TransformRetriever(Echo(), StandaloneQueryTransform(memory))
    assert retriever.retrieve(ASKED)[0].text == ASKED
    memory.put_messages(HISTORY)
    assert retriever.retrieve(ASKED)[0].text == ALONE
    memory.put(ChatMessage(ASKED))
    assert retriever.retrieve(ASKED)[0].text == ALONE


def test_a_run_may_bring_its_own_history():
    assert StandaloneQueryTransform().run(ASKED, {"chat_history": HISTORY}).query_str == ALONE


def test_the_fallback_gets_only_a_doubtful_turn():
    assert StandaloneQueryTransform(HISTORY, fallback=Marking()).run(ASKED).query_str == ALONE
    doubtful = StandaloneQueryTransform(HISTORY, fallback=Marking(), min_confidence=1)
    assert doubtful.run(ASKED).query_str == f"passed on: {ASKED}"
