"""Fitting into other tools: spaCy, LangChain, LlamaIndex, HTTP and batches. Each is imported only when used."""
