package dev.spate.analytics.store;

import dev.spate.generator.BadInputException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Hadoop's settings for S3. This class loads none of the AWS libraries. */
public final class S3 {
  /** The Spark setting that holds the address of a store other than Amazon's. */
  public static final String ENDPOINT = "spark.hadoop.fs.s3a.endpoint";

  private S3() {}

  /**
   * Hadoop settings that follow from the user's Spark settings and from the environment. None holds
   * a secret: {@link S3Credentials} reads those where they are needed.
   */
  public static Map<String, String> defaults(
      Map<String, String> conf, Function<String, @Nullable String> environment) {
    Map<String, String> settings = new LinkedHashMap<>();
    settings.put("fs.s3.impl", "org.apache.hadoop.fs.s3a.S3AFileSystem");
    settings.put("fs.s3a.aws.credentials.provider", S3.class.getPackageName() + ".S3Credentials");
    // Hadoop's retries multiply the client's, and would hide a wrong address for many minutes.
    settings.put("fs.s3a.attempts.maximum", "3");
    settings.put("fs.s3a.retry.limit", "3");
    Optional<String> region = first(environment, "AWS_REGION", "AWS_DEFAULT_REGION");
    Optional<String> endpoint =
        Optional.ofNullable(conf.get(ENDPOINT))
            .or(() -> first(environment, "AWS_ENDPOINT_URL_S3", "AWS_ENDPOINT_URL"));
    endpoint.ifPresent(address -> settings.put("fs.s3a.endpoint", address));
    if (endpoint.isPresent() && !endpoint.get().contains(".amazonaws.com")) {
      settings.put("fs.s3a.path.style.access", "true");
      region = region.or(() -> Optional.of("us-east-1"));
    }
    region.ifPresent(name -> settings.put("fs.s3a.endpoint.region", name));
    return settings;
  }

  /** Returns {@code url} if it can be an endpoint. It is not quoted, since it may hold a key. */
  public static String endpoint(String url) {
    if (!url.matches("https?://[^/@\\s]+/?")) {
      throw new BadInputException(
          "an S3 endpoint is a scheme, a host and perhaps a port, as in http://localhost:9000");
    }
    return url;
  }

  private static Optional<String> first(
      Function<String, @Nullable String> environment, String... names) {
    return Stream.of(names)
        .flatMap(name -> Stream.ofNullable(environment.apply(name)))
        .map(String::strip)
        .filter(value -> !value.isEmpty())
        .findFirst();
  }
}
