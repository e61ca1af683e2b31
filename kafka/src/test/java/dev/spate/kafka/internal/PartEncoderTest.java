package dev.spate.kafka.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import dev.spate.kafka.Connection;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The numbers in the lines that {@code produce} encodes. */
class PartEncoderTest {
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          "double"           | -0.0      | 0000000000000080
          "double"           | -0e3      | 0000000000000080
          "double"           | 0.0       | 0000000000000000
          "double"           | -Infinity | 000000000000f0ff
          "float"            | -0.0      | 00000080
          ["null", "double"] | -0.0      | 020000000000000080
          "int"              | -0.0      | 00
          {"type": "bytes", "logicalType": "decimal", "precision": 19, "scale": 2} | -0.00 | 00
          {"type": "bytes", "logicalType": "decimal", "precision": 19, "scale": 2} | 11529215046068469.77 | 1000000000000001
          """)
  void avroKeepsTheSignOfZeroAndEveryDigit(String type, String line, String hex)
      throws IOException {
    assertThat(encoded("s.avsc", type, line)).isEqualTo(hex);
  }

  @ParameterizedTest
  @CsvSource({"double, 090000000000000080", "float, 0d00000080"})
  void protobufKeepsTheSignOfZero(String type, String hex) throws IOException {
    String schema = "syntax = \"proto3\"; message M { " + type + " x = 1; }";
    assertThat(encoded("s.proto", schema, "{\"x\": -0.0}")).isEqualTo(hex);
  }

  private String encoded(String name, String schema, String line) throws IOException {
    String file = Files.writeString(folder.resolve(name), schema).toString();
    PartEncoder encoder =
        PartEncoder.of(Connection.to("127.0.0.1:1"), "t", false, file, format -> "");
    return HexFormat.of().formatHex(requireNonNull(encoder).body(line.getBytes(UTF_8)));
  }
}
