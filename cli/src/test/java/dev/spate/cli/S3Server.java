package dev.spate.cli;

import static org.awaitility.Awaitility.await;

import com.amazonaws.auth.AWSStaticCredentialsProvider;
import com.amazonaws.auth.BasicAWSCredentials;
import com.amazonaws.client.builder.AwsClientBuilder.EndpointConfiguration;
import com.amazonaws.services.s3.AmazonS3;
import com.amazonaws.services.s3.AmazonS3ClientBuilder;
import com.amazonaws.services.s3.iterable.S3Objects;
import com.amazonaws.services.s3.model.GetObjectRequest;
import com.amazonaws.services.s3.model.S3ObjectSummary;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.StreamSupport;

/** S3Proxy on loopback, in a process of its own, with one bucket. It checks every signature. */
final class S3Server implements AutoCloseable {
  static final String BUCKET = "lake";
  static final String KEY = "SPATETESTACCESSKEY";
  static final String SECRET = "wJalr7s3cr3tK7MDENGbPxRfiCY";

  final String endpoint;

  private final Path home;
  private final Spate process;
  private final AmazonS3 client;

  S3Server(Path home) throws IOException {
    this.home = home;
    try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      endpoint = "http://127.0.0.1:" + free.getLocalPort();
    }
    Path settings =
        Files.write(
            home.resolve("s3proxy.properties"),
            List.of(
                "s3proxy.endpoint=" + endpoint,
                "s3proxy.authorization=aws-v4",
                "s3proxy.identity=" + KEY,
                "s3proxy.credential=" + SECRET,
                "s3proxy.ignore-unknown-headers=true", // A session token is one.
                "jclouds.provider=transient",
                "jclouds.identity=unused",
                "jclouds.credential=unused"));
    process =
        Spate.start(
            new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-jar",
                Spate.ROOT.resolve("cli/target/tools/s3proxy.jar").toString(),
                "--properties",
                settings.toString()));
    client =
        AmazonS3ClientBuilder.standard()
            .withEndpointConfiguration(new EndpointConfiguration(endpoint, "us-east-1"))
            .withCredentials(new AWSStaticCredentialsProvider(new BasicAWSCredentials(KEY, SECRET)))
            .enablePathStyleAccess()
            .build();
    try {
      await()
          .atMost(Duration.ofMinutes(2))
          .ignoreExceptions()
          .until(() -> client.createBucket(BUCKET) != null);
    } catch (RuntimeException e) {
      process.close();
      throw new AssertionError("S3Proxy did not start: " + process.out() + process.err(), e);
    }
  }

  /** Gives a command this server and its keys, and nothing of the machine's own AWS account. */
  ProcessBuilder reachedBy(ProcessBuilder command) {
    Map<String, String> variables = command.environment();
    variables.keySet().removeIf(name -> name.startsWith("AWS_"));
    variables.put("AWS_CREDENTIAL_PROFILES_FILE", home.resolve("none").toString());
    variables.put("AWS_ENDPOINT_URL", endpoint);
    variables.put("AWS_ACCESS_KEY_ID", KEY);
    variables.put("AWS_SECRET_ACCESS_KEY", SECRET);
    return command;
  }

  List<String> keys(String prefix) {
    return StreamSupport.stream(S3Objects.withPrefix(client, BUCKET, prefix).spliterator(), false)
        .map(S3ObjectSummary::getKey)
        .filter(key -> !key.endsWith("/"))
        .toList();
  }

  /** Copies the objects under a prefix to a new local directory. */
  Path download(String prefix) throws IOException {
    Path copy = Files.createTempDirectory(home, "copy");
    for (String key : keys(prefix)) {
      client.getObject(new GetObjectRequest(BUCKET, key), copy.resolve(key).toFile());
    }
    return copy;
  }

  @Override
  public void close() {
    client.shutdown();
    process.close();
  }
}
