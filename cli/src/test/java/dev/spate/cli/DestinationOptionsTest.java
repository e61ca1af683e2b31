package dev.spate.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.spate.generator.internal.text.Address;
import java.io.PrintWriter;
import java.io.StringWriter;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DestinationOptionsTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          --append                  | --append is for databases, but the events go to stdout
          --append --to=kafka       | --append is for databases, but the events go to Kafka
          --header=K:secret         | are for HTTP, but the events go to stdout
          --batch=2 --to=a@b.jsonl  | are for HTTP, but the events go to a@b.jsonl
          --concurrency=2 --to=parquet:d=1 | are for HTTP, but the events go to parquet:d=1
          --append --to=http://a:secret@127.0.0.1:0/ | but the events go to http://127.0.0.1:0
          --overwrite --to=http://127.0.0.1:0/secret | --overwrite is for files and tables
          --batch=0 --to=http://127.0.0.1:0/ | --batch must be 1 or more
          --concurrency=0 --to=https://127.0.0.1:0/ | --concurrency must be from 1 to 1000
          --concurrency=2k --to=http://127.0.0.1:0/ | from 1 to 1000, but is 2000
          --batch=1k                | are for HTTP, but the events go to stdout
          --batch=1.5               | '1.5' is not a count
          """)
  void aDestinationRefusesTheOptionsOfOthers(String options, String message) {
    assertThat(refusal(options.split(" "))).contains(message).doesNotContain("secret");
  }

  @ParameterizedTest
  @ValueSource(strings = {"localhost:8080/secret", "127.0.0.1:80/secret", "[::1]:8080", "app:8080"})
  void aUrlWithNoSchemeIsToldWhatItLacks(String address) {
    assertThat(refusal("--to", address)).contains("put http://").doesNotContain("secret");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          postgres://me:secret@db:5432/shop                   | postgres://db:5432/shop
          postgres://me:a@b/c?secret@db/shop#orders           | postgres://db/shop#orders
          postgres://db/shop?password=secret                  | postgres://db/shop
          postgres://db/shop?password=a@secret                | postgres://...
          jdbc:mariadb://db/shop?user=me&password=secret      | jdbc:mariadb://db/shop
          jdbc:sqlserver://db:1433;user=me;password=secret    | jdbc:sqlserver://db:1433
          jdbc:sqlserver://db;password={a@secret}             | jdbc:sqlserver://...
          jdbc:h2:mem:shop;PASSWORD=secret                    | jdbc:h2:mem:shop
          jdbc:oracle:thin:me/secret@//db:1521/shop           | jdbc:oracle://db:1521/shop
          jdbc:db2://db:50000/shop:password=secret;           | jdbc:db2://db:50000/shop
          jdbc:mysql://(host=db,password=secret)/shop         | jdbc:mysql://
          https://me:secret@example.com:8443/hooks/secret?a=b | https://example.com:8443
          https://example.com/hooks/a@secret                  | https://...
          """)
  void anAddressIsShownWithoutItsSecrets(String address, String shown) {
    assertThat(Address.withoutSecrets(address)).isEqualTo(shown);
    assertThat(refusal("--too", address)).contains("--too", shown).doesNotContain("secret");
    assertThat(refusal("--count", "--to=" + address)).doesNotContain("secret");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "--heder|X-Key: secret",
        "--heder=X-Key: secret",
        "--hdr|X-Api-Key:secret",
        "-H|X-Key:secret",
        "--header|Authorization:|Bearer|secret"
      })
  void aMisplacedHeaderIsNotQuoted(String options) {
    assertThat(refusal(options.split("\\|"))).contains("[hidden]").doesNotContain("secret");
  }

  private static String refusal(String... options) {
    String[] args = ("generate\0views\0" + String.join("\0", options)).split("\0");
    StringWriter err = new StringWriter();
    assertThat(Main.commandLine(args).setErr(new PrintWriter(err, true)).execute(args))
        .isEqualTo(2);
    return err.toString();
  }
}
