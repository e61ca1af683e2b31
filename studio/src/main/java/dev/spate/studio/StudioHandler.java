package dev.spate.studio;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.http.HttpStatus;
import org.eclipse.jetty.http.MimeTypes;
import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.util.Callback;
import org.jspecify.annotations.Nullable;

/**
 * Answers the studio's own page, and nobody else: with its files, and with {@code POST api/NAME}.
 */
final class StudioHandler extends Handler.Abstract {
  /** A dropped sample of 32 MiB, in base64. */
  private static final int MAX_BODY_BYTES = 44 << 20;

  private static final ObjectMapper JSON =
      new ObjectMapper(
          JsonFactory.builder()
              .streamReadConstraints(
                  StreamReadConstraints.builder()
                      .maxDocumentLength(MAX_BODY_BYTES)
                      .maxStringLength(MAX_BODY_BYTES)
                      .build())
              .build());

  /** With any port, since a tunnel may lead here. Another name would be DNS rebinding. */
  private static final Pattern LOOPBACK = Pattern.compile("(127\\.0\\.0\\.1|localhost)(:\\d+)?");

  private static final Pattern PAGE_FILE =
      Pattern.compile("([\\w-]+/)?[\\w.-]+\\.(html|js|css|svg)");

  /** The editor adds styles of its own. Nothing else is inline, and nothing comes from outside. */
  private static final Map<String, String> HEADERS =
      Map.of(
          "Content-Security-Policy",
          "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
          "X-Content-Type-Options",
          "nosniff",
          "Referrer-Policy",
          "same-origin",
          "Cache-Control",
          "no-store");

  private record Answer(int status, String type, byte[] body) {
    static Answer text(int status, String text) {
      return new Answer(status, "text/plain", text.getBytes(UTF_8));
    }
  }

  private final StudioApi api;
  private final byte[] token;

  StudioHandler(StudioApi api, String token) {
    this.api = api;
    this.token = token.getBytes(UTF_8);
  }

  @Override
  public boolean handle(Request request, Response response, Callback callback) throws IOException {
    Answer answer = answer(request);
    response.setStatus(answer.status());
    HEADERS.forEach(response.getHeaders()::put);
    response.getHeaders().put(HttpHeader.CONTENT_TYPE, answer.type() + "; charset=utf-8");
    response.write(true, ByteBuffer.wrap(answer.body()), callback);
    return true;
  }

  private Answer answer(Request request) throws IOException {
    String host = requireNonNullElse(request.getHeaders().get(HttpHeader.HOST), "");
    String origin = request.getHeaders().get(HttpHeader.ORIGIN);
    String[] path = request.getHttpURI().getPath().split("/", 3);
    if (!LOOPBACK.matcher(host).matches()
        || (origin != null && !origin.equals("http://" + host))
        || path.length < 3
        || !MessageDigest.isEqual(token, path[1].getBytes(UTF_8))) {
      return Answer.text(
          HttpStatus.FORBIDDEN_403,
          "Open the whole address that 'spate studio' printed. It is new at each start.\n");
    }
    return request.getMethod().equals("POST") && path[2].startsWith("api/")
        ? call(path[2].substring("api/".length()), request)
        : file(path[2].isEmpty() ? "index.html" : path[2]);
  }

  private Answer call(String name, Request request) throws IOException {
    try {
      return json(HttpStatus.OK_200, api.call(name, JSON.readTree(Request.asInputStream(request))));
    } catch (JsonProcessingException e) {
      return json(
          HttpStatus.BAD_REQUEST_400,
          new ShownFailure("the request is not JSON, or is too large", List.of()));
    } catch (RuntimeException e) {
      return json(HttpStatus.UNPROCESSABLE_ENTITY_422, ShownFailure.of(e));
    }
  }

  private static Answer json(int status, @Nullable Object value) throws IOException {
    return new Answer(status, "application/json", JSON.writeValueAsBytes(value));
  }

  private static Answer file(String name) throws IOException {
    try (InputStream in =
        PAGE_FILE.matcher(name).matches()
            ? StudioHandler.class.getResourceAsStream("page/" + name)
            : null) {
      return in == null
          ? Answer.text(HttpStatus.NOT_FOUND_404, "There is no such page.\n")
          : new Answer(
              HttpStatus.OK_200, MimeTypes.DEFAULTS.getMimeByExtension(name), in.readAllBytes());
    }
  }
}
