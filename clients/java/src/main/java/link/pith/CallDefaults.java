package link.pith;

import io.grpc.CallOptions;
import io.grpc.Channel;
import io.grpc.ClientCall;
import io.grpc.ClientInterceptor;
import io.grpc.Context;
import io.grpc.ForwardingClientCall.SimpleForwardingClientCall;
import io.grpc.Metadata;
import io.grpc.MethodDescriptor;
import java.time.Duration;
import java.util.UUID;
import link.pith.v1.BatchShortenRequest;
import link.pith.v1.ShortenRequest;

/** Gives each call the API key, a deadline and idempotency keys. gRPC retries below it, so every attempt is alike. */
record CallDefaults(String apiKey, Duration timeout) implements ClientInterceptor {
  private static final Metadata.Key<String> AUTHORIZATION =
      Metadata.Key.of("authorization", Metadata.ASCII_STRING_MARSHALLER);

  @Override
  public <Q, R> ClientCall<Q, R> interceptCall(MethodDescriptor<Q, R> method, CallOptions options, Channel next) {
    return new SimpleForwardingClientCall<>(next.newCall(method, withDeadline(method, options))) {
      @Override
      public void start(Listener<R> listener, Metadata headers) {
        if (!apiKey.isEmpty()) {
          headers.put(AUTHORIZATION, "Bearer " + apiKey);
        }
        super.start(listener, headers);
      }

      @Override
      @SuppressWarnings("unchecked") // a request comes back as the class that it was
      public void sendMessage(Q request) {
        super.sendMessage((Q) withIdempotencyKeys(request));
      }
    };
  }

  /** A stream gets none: a backup takes as long as it is large. */
  private CallOptions withDeadline(MethodDescriptor<?, ?> method, CallOptions options) {
    boolean bounded = options.getDeadline() != null || Context.current().getDeadline() != null;
    boolean unary = method.getType() == MethodDescriptor.MethodType.UNARY;
    return unary && !bounded && !timeout.isZero() ? options.withDeadlineAfter(timeout) : options;
  }

  private static Object withIdempotencyKeys(Object request) {
    if (request instanceof ShortenRequest shorten) {
      return keyed(shorten);
    }
    if (request instanceof BatchShortenRequest batch) {
      var requests = batch.getRequestsList().stream().map(CallDefaults::keyed).toList();
      return batch.toBuilder().clearRequests().addAllRequests(requests).build();
    }
    return request;
  }

  private static ShortenRequest keyed(ShortenRequest request) {
    return request.getIdempotencyKey().isEmpty()
        ? request.toBuilder().setIdempotencyKey(UUID.randomUUID().toString()).build()
        : request;
  }

  /** Keeps the API key out of logs. */
  @Override
  public String toString() {
    return "CallDefaults[timeout=" + timeout + "]";
  }
}
