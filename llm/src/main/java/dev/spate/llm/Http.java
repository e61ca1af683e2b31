package dev.spate.llm;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.ConnectException;
import java.net.ProxySelector;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.HttpTimeoutException;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** An exchange that is bounded in size and in time, its body included. It follows no redirect. */
public final class Http {
  private static final HttpClient CLIENT =
      HttpClient.newBuilder()
          .version(HttpClient.Version.HTTP_1_1) // Local servers drop the body of an h2c upgrade.
          .proxy(ProxySelector.getDefault())
          .build();

  /** A body that passed its limit. */
  public static final class TooLargeException extends IOException {
    private static final long serialVersionUID = 1L;

    TooLargeException(int maxBytes) {
      super("it is larger than the limit of " + (maxBytes >> 20) + " MiB");
    }
  }

  /** A response with its whole body. */
  public record Response(HttpResponse<Void> head, byte[] body) {
    public int status() {
      return head.statusCode();
    }

    /** The header's first value, or no text. */
    public String header(String name) {
      return head.headers().firstValue(name).orElse("");
    }
  }

  private Http() {}

  /**
   * Waits for the whole response.
   *
   * @throws IOException with a message that can follow "cannot reach X: "
   */
  public static Response send(HttpRequest request, int maxBytes, Duration limit)
      throws IOException {
    ByteArrayOutputStream body = new ByteArrayOutputStream();
    CompletableFuture<Void> overflow = new CompletableFuture<>();
    CompletableFuture<HttpResponse<Void>> exchange =
        CLIENT.sendAsync(
            request,
            HttpResponse.BodyHandlers.ofByteArrayConsumer(
                chunk -> {
                  if (body.size() <= maxBytes) {
                    chunk.ifPresent(body::writeBytes);
                  }
                  if (body.size() > maxBytes) {
                    overflow.completeExceptionally(new TooLargeException(maxBytes));
                  }
                }));
    try {
      CompletableFuture.anyOf(overflow, exchange).get(limit.toMillis(), TimeUnit.MILLISECONDS);
      overflow.complete(null);
      overflow.get();
      return new Response(exchange.get(), body.toByteArray());
    } catch (TimeoutException e) {
      throw new HttpTimeoutException("it did not answer in time");
    } catch (ExecutionException e) {
      if (e.getCause() instanceof ConnectException) {
        throw new ConnectException("the host is unknown, or nothing listens there");
      }
      throw e.getCause() instanceof IOException failure ? failure : new IOException(e.getCause());
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IOException("interrupted", e);
    } finally {
      exchange.cancel(true);
    }
  }
}
