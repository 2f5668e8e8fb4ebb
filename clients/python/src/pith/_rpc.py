"""What the generated methods ask of a client."""

from dataclasses import dataclass
from typing import Generic, TypeVar, cast

from google.protobuf.message import Message

from pith._convert import to_native, to_wire

Reply = TypeVar("Reply")


@dataclass
class Rpc(Generic[Reply]):
    path: str
    request_class: type[Message]
    reply_class: type[Message]

    def encode(self, request: object) -> bytes:
        message = self.request_class()
        for name, value in to_wire(request).items():  # one by one, since protobuf's errors name no field
            try:
                message.MergeFrom(self.request_class(**{name: value}))
            except TypeError as cause:
                raise TypeError(f"{name} cannot take this {type(getattr(request, name)).__name__}: {cause}") from None
            except ValueError as cause:
                raise ValueError(f"{name}: {cause}") from None
        return message.SerializeToString()

    def decode(self, reply: bytes) -> Reply:
        return cast(Reply, to_native(self.reply_class.FromString(reply)))
