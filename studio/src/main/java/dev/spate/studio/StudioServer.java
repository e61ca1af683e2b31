package dev.spate.studio;

import static java.util.Objects.requireNonNullElse;

import dev.spate.generator.BadInputException;
import java.io.IOException;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.HexFormat;
import org.eclipse.jetty.server.HttpConfiguration;
import org.eclipse.jetty.server.HttpConnectionFactory;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.server.ServerConnector;
import org.eclipse.jetty.util.component.LifeCycle;
import org.jspecify.annotations.Nullable;

/** Serves the studio on loopback, below a path that cannot be guessed. */
public final class StudioServer implements AutoCloseable {
  /** A browser keeps unsaved edits for each port, so the same one is best every time. */
  public static final int USUAL_PORT = 7728;

  private static final String HOST = "127.0.0.1";
  private static final Duration IDLE = Duration.ofMinutes(10);

  private final Server server = new Server();
  private final String address;

  /** With no {@code port}, it takes the usual one, or a free one if that is taken. */
  public StudioServer(StudioApi api, @Nullable Integer port) {
    byte[] random = new byte[16];
    new SecureRandom().nextBytes(random);
    String token = HexFormat.of().formatHex(random);
    HttpConfiguration http = new HttpConfiguration();
    http.setSendServerVersion(false);
    ServerConnector connector = new ServerConnector(server, new HttpConnectionFactory(http));
    connector.setHost(HOST);
    connector.setIdleTimeout(IDLE.toMillis());
    server.addConnector(connector);
    server.setHandler(new StudioHandler(api, token));
    if (!listen(connector, requireNonNullElse(port, USUAL_PORT))
        && (port != null || !listen(connector, 0))) {
      throw new BadInputException(
          "cannot listen on port " + port + "; it may be in use, and --port 0 takes a free one");
    }
    LifeCycle.start(server);
    address = "http://%s:%s/%s/".formatted(HOST, connector.getLocalPort(), token);
  }

  private static boolean listen(ServerConnector connector, int port) {
    try {
      connector.setPort(port);
      connector.open();
      return true;
    } catch (IOException | IllegalArgumentException e) {
      return false;
    }
  }

  /** The page's address, which holds the token. */
  public String address() {
    return address;
  }

  @Override
  public void close() {
    LifeCycle.stop(server);
  }
}
