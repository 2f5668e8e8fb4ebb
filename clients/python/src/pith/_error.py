from collections.abc import Iterable
from datetime import timedelta
from typing import cast

import grpc
from google.rpc.error_details_pb2 import ErrorInfo, RetryInfo
from google.rpc.status_pb2 import Status

from pith.gen.types import ErrorReason

_CODES = {code.value[0]: code for code in grpc.StatusCode}


class PithError(Exception):
    """A failed call, or a failed entry of a batch. Its text is for people; match on `reason`."""

    code: grpc.StatusCode = grpc.StatusCode.UNKNOWN
    reason: ErrorReason = ErrorReason.UNSPECIFIED
    """Unspecified if Pith did not answer, or gave a reason newer than this client."""
    field: str | None = None
    """The request field at fault, if one is."""
    retry_after: timedelta | None = None
    """How long to wait, if the server said."""


def error_of_status(status: Status) -> PithError:
    error = PithError(status.message)
    error.code = _CODES.get(status.code, grpc.StatusCode.UNKNOWN)
    info, retry = ErrorInfo(), RetryInfo()
    for detail in status.details:
        if detail.Unpack(info) and info.domain == "pith":
            error.reason = ErrorReason.__members__.get(info.reason, ErrorReason.UNSPECIFIED)
            error.field = info.metadata.get("field")
        elif detail.Unpack(retry):
            error.retry_after = retry.retry_delay.ToTimedelta()
    return error


def error_of_call(failure: grpc.RpcError) -> PithError:
    for key, value in cast(Iterable[tuple[str, bytes]], failure.trailing_metadata() or ()):
        if key == "grpc-status-details-bin":
            return error_of_status(Status.FromString(value))
    return error_of_status(Status(code=failure.code().value[0], message=failure.details()))
