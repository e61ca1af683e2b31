package dev.spate.kafka.registry;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.spate.generator.SpateException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.ConnectException;
import java.net.HttpURLConnection;
import java.net.URI;
import java.net.URLEncoder;
import java.net.UnknownHostException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * Calls a registry's REST API. It follows no redirect, so the login goes only where it was told.
 */
record RegistryApi(RegistrySettings settings) {
  static final ObjectMapper JSON = new ObjectMapper();

  private static final String MEDIA_TYPE = "application/vnd.schemaregistry.v1+json";
  private static final int CONNECT_MILLIS = 5000;
  private static final int READ_MILLIS = 30_000;
  private static final int ATTEMPTS = 3;
  private static final Duration PAUSE = Duration.ofMillis(500);
  private static final int MAX_REPLY_BYTES = 16 << 20;
  private static final int MAX_REASON_CHARS = 2000;

  /** An answer. Its body is a missing node unless it was JSON. */
  record Reply(int status, JsonNode body) {
    boolean isOk() {
      return status == 200;
    }

    /** Whether the registry itself says that a thing is not there, and not merely a web server. */
    boolean isUnknown() {
      return status == 404 && body.path("error_code").asInt() > 40400;
    }

    boolean mayPass() {
      return status == 429 || status >= 500;
    }
  }

  static String segment(String name) {
    return URLEncoder.encode(name, UTF_8).replace("+", "%20");
  }

  Reply get(String path) {
    return call("GET", path, null);
  }

  Reply post(String path, JsonNode request) {
    return call("POST", path, request);
  }

  Reply delete(String path) {
    return call("DELETE", path, null);
  }

  /** The failure for a reply that is not what was wanted. */
  SpateException refusal(String request, Reply reply) {
    String reason =
        reply.status() == 401 || reply.status() == 403
            ? settings.userInfo().isEmpty()
                ? "it wants a login; set basic.auth.user.info=USER:PASSWORD in the Kafka settings"
                : "the user or password is wrong, or has no right to this"
            : reply.body().hasNonNull("message")
                ? shown(reply.body().path("message").asText())
                : "that is not a registry's answer; check the URL, which for Apicurio ends in /apis/ccompat/v6 or v7";
    return new SpateException(
        settings + " refused " + request + " (HTTP " + reply.status() + "): " + reason);
  }

  /** A server's text, fit for a terminal. */
  String shown(String text) {
    String safe = settings.redact(text).replaceAll("\\p{Cc}+", " ");
    return safe.length() > MAX_REASON_CHARS ? safe.substring(0, MAX_REASON_CHARS) + "..." : safe;
  }

  /** Every request here may be repeated, so one that fails in passing is, at each address. */
  private Reply call(String method, String path, @Nullable JsonNode request) {
    List<String> addresses = settings.addresses();
    for (int attempt = 1; ; attempt++) {
      boolean last = attempt == ATTEMPTS * addresses.size();
      try {
        Reply reply = send(method, addresses.get((attempt - 1) % addresses.size()) + path, request);
        if (last || !reply.mayPass()) {
          return reply;
        }
      } catch (IOException e) {
        if (last) {
          throw new SpateException("cannot reach " + settings + ": " + describe(e), e);
        }
      }
      if (attempt % addresses.size() == 0) {
        LockSupport.parkNanos(PAUSE.toNanos());
      }
    }
  }

  private static String describe(IOException failure) {
    return failure instanceof ConnectException
        ? "nothing listens there"
        : failure instanceof UnknownHostException
            ? "there is no such host"
            : String.valueOf(failure.getMessage());
  }

  private Reply send(String method, String url, @Nullable JsonNode request) throws IOException {
    HttpURLConnection http = (HttpURLConnection) URI.create(url).toURL().openConnection();
    http.setRequestMethod(method);
    http.setInstanceFollowRedirects(false);
    http.setConnectTimeout(CONNECT_MILLIS);
    http.setReadTimeout(READ_MILLIS);
    http.setRequestProperty("Accept", MEDIA_TYPE + ", application/json");
    if (!settings.userInfo().isEmpty()) {
      http.setRequestProperty("Authorization", "Basic " + settings.token());
    }
    if (request != null) {
      http.setRequestProperty("Content-Type", MEDIA_TYPE);
      http.setDoOutput(true);
      try (OutputStream out = http.getOutputStream()) {
        out.write(JSON.writeValueAsBytes(request));
      }
    }
    int status = http.getResponseCode();
    try (InputStream in = status < 400 ? http.getInputStream() : http.getErrorStream()) {
      return new Reply(
          status, JSON.readTree(in == null ? new byte[0] : in.readNBytes(MAX_REPLY_BYTES)));
    } catch (JsonProcessingException notJson) {
      return new Reply(status, JSON.missingNode());
    }
  }
}
