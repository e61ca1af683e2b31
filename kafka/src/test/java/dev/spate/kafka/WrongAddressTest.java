package dev.spate.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.spate.generator.SpateException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.ByteBuffer;
import org.junit.jupiter.api.Test;

class WrongAddressTest {
  @Test
  void namesWhatIsAtEachAddress() throws IOException {
    InetAddress loopback = InetAddress.getByAddress(new byte[] {127, 0, 0, 1});
    try (ServerSocket web = new ServerSocket(0, 50, loopback);
        Socket deaf = new Socket()) {
      deaf.bind(new InetSocketAddress(loopback, 0));
      new Thread(() -> answerAsAWebServer(web)).start();
      String first = "127.0.0.1:" + deaf.getLocalPort();
      String second = "127.0.0.1:" + web.getLocalPort();
      assertThatThrownBy(Connection.to(first + "," + second)::check)
          .isExactlyInstanceOf(SpateException.class)
          .hasMessageContaining("no Kafka broker at " + first + ": connection refused")
          .hasMessageContaining("no Kafka broker at " + second + ": something else listens there");
    }
  }

  @Test
  void aBrokerThatIsMerelySlowIsNotBlamedForItsAdvertisedAddress() throws IOException {
    try (ServerSocket slow =
        new ServerSocket(0, 50, InetAddress.getByAddress(new byte[] {127, 0, 0, 1}))) {
      new Thread(() -> nameItselfOnce(slow)).start();
      Connection connection =
          Connection.to("127.0.0.1:" + slow.getLocalPort()).with("default.api.timeout.ms", "300");
      assertThatThrownBy(connection::check)
          .hasMessageContaining("too slow")
          .hasMessageNotContaining("advertised");
    }
  }

  /** Answers one request for metadata, and leaves later connections waiting. */
  private static void nameItselfOnce(ServerSocket server) {
    try (Socket client = server.accept()) {
      int correlation = ByteBuffer.wrap(client.getInputStream().readNBytes(19)).getInt(8);
      ByteBuffer reply =
          ByteBuffer.allocate(35).putInt(31).putInt(correlation).putInt(0).putInt(1).putInt(1);
      reply.putShort((short) 9).put("127.0.0.1".getBytes(UTF_8)).putInt(server.getLocalPort());
      client.getOutputStream().write(reply.array());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static void answerAsAWebServer(ServerSocket server) {
    while (!server.isClosed()) {
      try (Socket client = server.accept()) {
        client.getOutputStream().write("HTTP/1.1 400 Bad Request\r\n\r\n".getBytes(UTF_8));
        client.getInputStream().readAllBytes();
      } catch (IOException closed) {
        // The client has seen enough, or the test is over.
      }
    }
  }
}
