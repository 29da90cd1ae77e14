"""The runnable and LangChain's own messages, with the real library."""

import asyncio

import pytest
from langchain_core.documents import Document
from langchain_core.language_models import FakeListChatModel
from langchain_core.messages import AIMessage, HumanMessage, SystemMessage, ToolMessage
from langchain_core.output_parsers import StrOutputParser
from langchain_core.prompts import ChatPromptTemplate
from langchain_core.retrievers import BaseRetriever

import aforesaid
from aforesaid.integrations.langchain import standalone_question

HISTORY = [
    SystemMessage("You answer questions about our shop."),
    HumanMessage("Tell me about the Orion router."),
    AIMessage("", tool_calls=[{"name": "search", "args": {"for": "Orion"}, "id": "1"}]),
    ToolMessage("ports: 4", tool_call_id="1"),
    AIMessage([{"type": "text", "text": "The Orion router has four ports."}]),
]
ASKED = {"input": "How much does it cost?", "chat_history": HISTORY}


class Echo(BaseRetriever):
    def _get_relevant_documents(self, query):
        return [Document(query)]


def test_messages_are_taken_as_they_are():
    turns = aforesaid.resolve(HISTORY).turns
    assert [turn.text for turn in turns] == ["Tell me about the Orion router.", "The Orion router has four ports."]


def test_a_retriever_gets_the_question_as_it_stands_alone():
    chain = standalone_question() | Echo()
    assert (
        chain.invoke(ASKED) == asyncio.run(chain.ainvoke(ASKED)) == [Document("How much does the Orion router cost?")]
    )


def test_a_first_question_stays():
    assert standalone_question().invoke({"input": "How much does it cost?"}) == "How much does it cost?"


def test_the_fallback_answers_only_a_doubtful_turn():
    prompt = ChatPromptTemplate([("placeholder", "{chat_history}"), ("human", "{input}")])
    model = prompt | FakeListChatModel(responses=["from the large model"]) | StrOutputParser()
    assert standalone_question(fallback=model).invoke(ASKED) == "How much does the Orion router cost?"
    assert standalone_question(fallback=model, min_confidence=1).invoke(ASKED) == "from the large model"


def test_an_input_without_a_question_is_refused():
    with pytest.raises(aforesaid.InputError, match="chat_history"):
        standalone_question().invoke({"question": "Why?"})
