package dev.spate.generator;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FileTablesTest {
  private static final String OFFERS =
      """
      ends,price,seats,opens,live
      25/12/2024,$9.50,2,9:30,true
      03/02/2025,n/a,NA,2 pm,n/a
      14/06/2025,"$1,200.00",1,10:00,false
      """;

  @TempDir Path directory;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          p.ends                                      | "25/12/2024" "03/02/2025" "14/06/2025"
          p.price                                     | "$9.50" "n/a" "$1,200.00"
          if(index < 2, p.seats, p.price)             | "2" "NA" "$1,200.00"
          concat(p.price, '!')                        | "$9.50!" "n/a!" "$1,200.00!"
          p.ends < '2025-01-01'                       | true false false
          p.ends >= '01/03/2025'                      | false false true
          p.ends > '2025-02'                          | false true true
          p.ends < '2025'                             | true false false
          p.ends < time                               | true false false
          p.ends == '2025-02-03'                      | false true false
          format(p.ends + 1d, 'd MMM')                | "26 Dec" "4 Feb" "15 Jun"
          if(index == 0, 'never', p.ends) == 'never'  | true false false
          p.price * p.seats                           | 19.00 null 1200.00
          p.price > 100                               | false false true
          max(p.price, 10)                            | 10 null 1200.00
          p.price == '9.5'                            | true false false
          p.price == null                             | false true false
          p.price == 'n/a'                            | false true false
          p.price ?? 0                                | 9.50 0 1200.00
          p.price ?? 'free'                           | "$9.50" "free" "$1,200.00"
          sum(both.price)                             | 19.00 0 2400.00
          size(each)                                  | 2 0 1
          p.opens < '9:45'                            | true false false
          if(p.live, 1, 0)                            | 1 0 0
          pick(offers, seats).price == 'n/a'          | false false false
          """)
  void aCellIsCopiedAsSavedAndComputesAsWhatItMeans(String expression, String values)
      throws IOException {
    String lets =
        """
        both: ["${p}", "${p}"]
        each: {repeat: "${p.seats ?? 0}", of: x}
        """;

    assertThat(String.join(" ", values(OFFERS, lets, expression, 3))).isEqualTo(values);
  }

  @Test
  void datesInAnOpenOrderAreCopiedButNotCompared() throws IOException {
    String csv = "ends\n03/02/2025\n";

    assertThat(values(csv, "", "p.ends", 1)).containsExactly("\"03/02/2025\"");
    assertThat(values(csv, "", "p.ends == '03/02/2025'", 1)).containsExactly("true");
    for (String expression :
        List.of("p.ends < '2025-03-01'", "p.ends == '2025-02-03'", "p.ends + 1d")) {
      assertThatThrownBy(() -> values(csv, "", expression, 1))
          .isInstanceOf(TemplateException.class)
          .hasMessageContaining(":2: '03/02/2025' in column 'ends' may have the day or the month");
    }
  }

  @Test
  void isoDatesLendNoOrderOfDayAndMonthToTextBesideThem() throws IOException {
    String csv = "ends\n2025-03-01\n";

    assertThat(values(csv, "", "p.ends > '02/25/2025' && p.ends > '2025-03'", 1))
        .containsExactly("true");
    assertThatThrownBy(() -> values(csv, "", "p.ends > '02/04/2025'", 1))
        .hasMessageContaining("'02/04/2025' is not a date; write it as 2025-01-31");
  }

  @Test
  void aVersionIsCopiedWithItsDigits() throws IOException {
    assertThat(values("version\n1.10\n1.1\n", "", "p.version", 2)).containsExactly("1.10", "1.1");
  }

  @Test
  void aLargeTableGivesTheBytesOfASmallOne() throws IOException {
    String rows = "{\"a\":\"é\\\"\",\"n\":NaN}\n{\"a\":null,\"n\":1.50}\n{\"m\":[{\"x\":NaN}]}\n";
    String filler = ("{\"a\":\"" + "x".repeat(1000) + "\"}\n").repeat(5000);

    assertThat(values(rows + filler, "", "p", 3))
        .isEqualTo(values(rows, "", "p", 3))
        .containsExactly(
            "{\"a\":\"é\\\"\",\"n\":null}", "{\"a\":null,\"n\":1.50}", "{\"m\":[{\"x\":null}]}");
  }

  private List<String> values(String table, String lets, String expression, int count)
      throws IOException {
    Files.writeString(directory.resolve("offers"), table);
    String stream =
        "format: json\nlet:\n  p: ${row(offers, index)}\n%svalue: >-\n  ${%s}"
            .formatted(lets.indent(2), expression);
    String yaml = "tables:\n  offers: {file: offers}\n" + Fixtures.stream(stream);
    Path template = Files.writeString(directory.resolve("t.yaml"), yaml);
    return Fixtures.values(Template.load(template), count).stream().map(String::valueOf).toList();
  }
}
