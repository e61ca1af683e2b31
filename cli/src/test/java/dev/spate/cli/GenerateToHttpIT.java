package dev.spate.cli;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.spate.bench.process.Nginx;
import dev.spate.generator.Event;
import dev.spate.generator.Template;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.SocketException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code generate} into nginx, with TLS and without. */
@SuppressWarnings("NullAway.Init")
class GenerateToHttpIT {
  @TempDir static Path folder;
  private static Nginx nginx;
  private static int tlsPort;
  private static List<String> trust;

  @BeforeAll
  static void startNginx() throws IOException {
    String keytool = Path.of(System.getProperty("java.home"), "bin", "keytool").toString();
    shell(
        "openssl req -x509 -newkey rsa:2048 -nodes -keyout key.pem -out cert.pem -subj /CN=test"
            + " -addext subjectAltName=IP:127.0.0.1,DNS:events.invalid && '"
            + keytool
            + "' -importcert -noprompt -file cert.pem -keystore trust.p12 -storepass changeit");
    trust =
        List.of(
            "-Djavax.net.ssl.trustStore=" + folder.resolve("trust.p12"),
            "-Djavax.net.ssl.trustStorePassword=changeit");
    tlsPort = Spate.freePort();
    nginx =
        new Nginx(
            folder,
            """
            limit_req_zone $server_port zone=slow:1m rate=20r/s;
            map $status $accepted { 204 1; }
            server {
              listen ADDRESS;
              listen 127.0.0.1:%d ssl;
              ssl_certificate cert.pem;
              ssl_certificate_key key.pem;
              keepalive_requests 50;
              root .;
              location /end { return 204; }
              location /small { client_max_body_size 1k; proxy_pass http://ADDRESS/end; }
              location ~ ^/log/(?<name>.+) {
                access_log $name.jsonl bodies if=$accepted;
                rewrite ^ /end break;
                proxy_pass http://ADDRESS;
              }
              location /limited {
                limit_req zone=slow;
                limit_req_status 429;
                access_log limited.jsonl bodies if=$accepted;
                proxy_pass http://ADDRESS/end;
              }
            }
            """
                .formatted(tlsPort));
  }

  @AfterAll
  static void stopNginx() {
    nginx.close();
  }

  @Test
  void everyEventArrivesOverTlsThoughTheServerKeepsClosingConnections() {
    String url = "https://me:secret@127.0.0.1:" + tlsPort + "/log/tls?k=secret";
    Spate.Result result = generate(trust, url, "--count=2000").succeeded();

    assertThat(result.err())
        .contains("requests: 2,000 with status 204; p50 ", "2,000 events to https://127.0.0.1:")
        .doesNotContain("secret");
    assertLogged("tls", 2000);
  }

  @Test
  void aCertificateMustBeTrustedAndNameTheHost() {
    Spate.Result untrusted = generate(List.of(), "https://127.0.0.1:" + tlsPort + "/end");
    Spate.Result misnamed = generate(trust, "https://localhost:" + tlsPort + "/end");
    Spate.Result plain = generate(trust, "https://" + nginx.address() + "/end");

    assertThat(untrusted.err()).contains("its certificate is not trusted");
    assertThat(misnamed.err()).contains("cannot reach", "matching localhost");
    assertThat(plain.err()).contains("does not speak TLS");
    assertThat(List.of(untrusted, misnamed, plain)).allMatch(result -> result.exit() == 1);
  }

  @Test
  void aRateLimitSlowsTheRunAndLosesNothing() {
    assertThat(
            generate(List.of(), url("/limited"), "--count=20", "--concurrency=3").succeeded().err())
        .contains("20 with status 204", "with status 429");
    assertLogged("limited", 20);
  }

  @Test
  void aRefusalOfALongBodyGivesItsReasonAndWhereToResume() {
    Spate.Result result =
        generate(
            List.of(), url("/small"), "--skip=5", "--count=50k", "--batch=50k", "--concurrency=1");

    assertThat(result.exit()).isEqualTo(1);
    assertThat(result.err()).contains("with 413", "Too Large", "to resume: --skip 5 --count 50000");
  }

  @Test
  void aStoppedLiveRunResumesWithNoEventMissingOrRepeated() throws IOException {
    Path template =
        Files.writeString(folder.resolve("n.yaml"), "streams: {n: {value: {i: '${index}'}}}");
    List<String> command =
        new ArrayList<>(
            List.of("generate", template.toString(), "--rate=100", "--to=" + url("/log/live")));
    Path log = folder.resolve("live.jsonl");
    String resume;
    try (Spate first = Spate.start(command.toArray(String[]::new))) {
      await().atMost(Duration.ofMinutes(2)).until(() -> Files.exists(log));
      resume = first.terminate().succeeded().err().replaceFirst("(?s).*to resume: ", "").strip();
    }
    command.addAll(List.of(resume.split(" ")));
    command.add("--count=30");
    Spate.run(command.toArray(String[]::new)).succeeded();

    long count = Long.parseLong(resume.split(" ", 3)[1]) + 30;
    assertLogged(log, Template.load(template), count);
  }

  @Test
  void plainRequestsGoThroughTheProxy() {
    ProcessBuilder command = command(List.of(), "http://events.invalid/log/proxied", "--count=9");
    command.environment().put("http_proxy", "http://" + nginx.address());
    command.environment().put("no_proxy", "");
    Spate.run(command).succeeded();

    assertLogged("proxied", 9);
  }

  @Test
  void tlsGoesThroughTheProxysTunnel() throws Exception {
    ExecutorService threads = Executors.newCachedThreadPool();
    try (ServerSocket proxy = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      Future<String> asked = threads.submit(() -> tunnel(proxy, threads));
      ProcessBuilder command =
          command(trust, "https://events.invalid/log/tunnel", "--count=9", "--concurrency=1");
      command.environment().put("https_proxy", "http://me:pw@127.0.0.1:" + proxy.getLocalPort());
      command.environment().put("no_proxy", "");
      Spate.run(command).succeeded();

      assertThat(asked.get()).startsWith("CONNECT events.invalid:443 ").contains("Basic bWU6cHc=");
      assertLogged("tunnel", 9);
    } finally {
      threads.shutdownNow();
    }
  }

  @Test
  void theBenchmarkRunsBesideWrk() {
    assertThat(Spate.run("bench", "http", "--quick", "--out", folder + "/bench").succeeded().out())
        .contains("a POST for each event", "wrk");
  }

  /** nginx takes no CONNECT, so this joins one client to its TLS port, and gives the request. */
  @SuppressWarnings("FutureReturnValueIgnored")
  private static String tunnel(ServerSocket proxy, ExecutorService threads) throws IOException {
    try (Socket client = proxy.accept();
        Socket server = new Socket(InetAddress.getLoopbackAddress(), tlsPort)) {
      StringBuilder request = new StringBuilder();
      while (request.indexOf("\r\n\r\n") < 0) {
        request.append((char) client.getInputStream().readNBytes(1)[0]);
      }
      client.getOutputStream().write("HTTP/1.1 200 OK\r\n\r\n".getBytes(US_ASCII));
      threads.submit(() -> server.getInputStream().transferTo(client.getOutputStream()));
      try {
        client.getInputStream().transferTo(server.getOutputStream());
      } catch (SocketException exited) {
        // A process that exits with bytes unread resets its connection.
      }
      return request.toString();
    }
  }

  private static void assertLogged(String name, int count) {
    assertLogged(folder.resolve(name + ".jsonl"), Template.example("views"), count);
  }

  private static void assertLogged(Path log, Template template, long count) {
    List<String> values = template.run().count(count).events().map(Event::value).toList();
    await()
        .untilAsserted(
            () -> assertThat(Files.readAllLines(log)).containsExactlyInAnyOrderElementsOf(values));
  }

  private static String url(String path) {
    return "http://" + nginx.address() + path;
  }

  private static Spate.Result generate(List<String> jvm, String url, String... options) {
    return Spate.run(command(jvm, url, options));
  }

  private static ProcessBuilder command(List<String> jvm, String url, String... options) {
    ProcessBuilder command = Spate.command(jvm, "generate", "views", "--to", url);
    command.command().addAll(List.of(options));
    return command;
  }

  private static void shell(String script) {
    Spate.run(new ProcessBuilder("bash", "-c", script).directory(folder.toFile())).succeeded();
  }
}
