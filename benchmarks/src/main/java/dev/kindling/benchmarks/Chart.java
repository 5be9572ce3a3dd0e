package dev.kindling.benchmarks;

import java.util.List;
import java.util.Map;

/** The wall times as an SVG of small bar charts, each scaled to its slowest driver. */
final class Chart {
  private static final int COLUMNS = 3;
  private static final int PANEL_WIDTH = 290;
  private static final int PANEL_HEIGHT = 106;
  private static final int LONGEST_BAR = 150;
  private static final int MARGIN = 16;
  private static final int TOP = 58;

  private Chart() {}

  static String of(List<Result> results) {
    StringBuilder panels = new StringBuilder();
    for (int i = 0; i < results.size(); i++) {
      panels.append(
          "<g transform=\"translate(%d %d)\">\n%s</g>\n"
              .formatted(
                  MARGIN + i % COLUMNS * PANEL_WIDTH,
                  TOP + i / COLUMNS * PANEL_HEIGHT,
                  panel(results.get(i))));
    }
    int rows = (results.size() + COLUMNS - 1) / COLUMNS;
    return """
        <svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" font-family="sans-serif" font-size="12" fill="#222">
        <rect width="100%%" height="100%%" fill="#fff"/>
        <text x="%d" y="26" font-size="15" font-weight="bold">Wall time on Spark %s (shorter is better)</text>
        %s</svg>
        """
        .formatted(
            MARGIN + COLUMNS * PANEL_WIDTH,
            TOP + rows * PANEL_HEIGHT - MARGIN,
            MARGIN,
            Testbed.SPARK_VERSION,
            panels);
  }

  private static String panel(Result result) {
    double slowest = result.costs().values().stream().mapToDouble(Sample::wall).max().orElse(1);
    StringBuilder panel = new StringBuilder();
    panel.append(
        "<text font-weight=\"bold\">%s</text>\n".formatted(result.job().title().replace("`", "")));
    int y = 8;
    for (Map.Entry<Client, Sample> cost : result.costs().entrySet()) {
      Client client = cost.getKey();
      long width = Math.max(1, Math.round(LONGEST_BAR * cost.getValue().wall() / slowest));
      String colour =
          client == Client.KINDLING ? "#e8590c" : client.isPeer() ? "#74808c" : "#ced4da";
      panel.append(
          """
          <text y="%d">%s</text><rect x="58" y="%d" width="%d" height="13" fill="%s"/><text x="%d" y="%1$d">%s</text>
          """
              .formatted(
                  y + 11,
                  client.label(),
                  y,
                  width,
                  colour,
                  63 + width,
                  Report.time(cost.getValue().wall())));
      y += 17;
    }
    return panel.toString();
  }
}
