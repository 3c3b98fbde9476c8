"""What the protocol's requests hold. Keys that are not listed, such as a query's type, are passed over."""

from typing import Annotated, TypeVar

from pydantic import BaseModel, Field, TypeAdapter, ValidationError

from esperson.errors import InputError

Message = TypeVar("Message")


class Entity(BaseModel):
    """A cell that is itself reconciled."""

    id: str
    name: str = ""


Value = str | bool | int | float | Entity


class Property(BaseModel):
    pid: str
    v: Value | list[Value]

    def texts(self) -> list[str]:
        values = self.v if isinstance(self.v, list) else [self.v]
        return [(value.name or value.id) if isinstance(value, Entity) else str(value) for value in values]


class Query(BaseModel):
    query: str = ""
    limit: Annotated[int, Field(ge=0)] | None = None
    properties: list[Property] = []


class Column(BaseModel):
    id: str


class Extension(BaseModel):
    ids: list[str]
    properties: Annotated[list[Column], Field(max_length=200)]


QUERIES = TypeAdapter(dict[str, Query])
EXTENSION = TypeAdapter(Extension)


def parsed(shape: TypeAdapter[Message], text: str, parameter: str) -> Message:
    try:
        return shape.validate_json(text)
    except ValidationError as error:
        first = error.errors()[0]
        where = ".".join(map(str, (parameter, *first["loc"])))
        raise InputError(f"{where}: {first['msg']}. Follow the Reconciliation Service API 0.2.") from None
