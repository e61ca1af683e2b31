package dev.spate.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.spate.generator.SpateException;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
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
