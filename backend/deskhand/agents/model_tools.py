"""Deskhand's tools as a model is told of them."""

from collections.abc import Callable
from functools import cache, partial
from typing import Any, NamedTuple

from pydantic_ai.tools import ToolDefinition

from deskhand.agents.team.toolsets import OwnTool
from deskhand.agents.tools.own import OwnCall
from deskhand.agents.tools.tool import Call, Json, ToolCall
from deskhand.agents.tools.web import SearchWeb, WebQuery
from deskhand.agents.web.search import SEARCH_WEB, WebSearch


class ModelTool(NamedTuple):
    definition: ToolDefinition
    call_from: Callable[[Json], Call[Any]]
    """Raises ValidationError for arguments that do not fit."""


@cache
def built_in_tool(call_type: type[ToolCall[Any]]) -> ModelTool:
    schema = call_type.model_json_schema()
    definition = _definition(call_type.name, schema.pop("description"), schema)
    return ModelTool(definition, call_type.model_validate)


def own_tool(tool: OwnTool) -> ModelTool:
    """A tool that writes has a form for what is missing, so a model need not invent it."""
    schema = tool.parameters if tool.is_read_only else tool.parameters | {"required": []}
    return ModelTool(_definition(tool.name, tool.description, schema), partial(OwnCall, tool))


def web_tool(search: WebSearch) -> ModelTool:
    def call_from(arguments: Json) -> SearchWeb:
        return SearchWeb(search, WebQuery.model_validate(arguments).query)

    schema = WebQuery.model_json_schema()
    return ModelTool(_definition(SEARCH_WEB, schema.pop("description"), schema), call_from)


def _definition(name: str, description: str, schema: Json) -> ToolDefinition:
    return ToolDefinition(name=name, description=description, parameters_json_schema=schema)
