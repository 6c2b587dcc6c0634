"""JSON values under a namespace and a key, as LangGraph's store has them. Each is kept as a fact."""
