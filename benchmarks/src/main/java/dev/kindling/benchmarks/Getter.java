package dev.kindling.benchmarks;

import java.sql.ResultSet;
import java.sql.SQLException;

/** How a job reads a result to its end. Each has its own loop, as an application would. */
enum Getter {
  INT {
    @Override
    void readAll(ResultSet rows, Values values) throws SQLException {
      while (rows.next()) {
        values.add(rows.getInt(1));
      }
    }
  },

  LONG {
    @Override
    void readAll(ResultSet rows, Values values) throws SQLException {
      while (rows.next()) {
        values.add(rows.getLong(1));
      }
    }
  },

  /** The columns of {@link Jobs#MIXED_COLUMNS}, each by the getter of its type. */
  MIXED {
    @Override
    void readAll(ResultSet rows, Values values) throws SQLException {
      while (rows.next()) {
        values.add(rows.getLong(1));
        values.add(rows.getInt(2));
        values.add(rows.getShort(3));
        values.add(Double.doubleToRawLongBits(rows.getDouble(4)));
        values.add(rows.getBoolean(5) ? 1 : 0);
        values.addObject(rows.getString(6));
        values.addObject(rows.getBigDecimal(7));
        values.addObject(rows.getDate(8));
        values.addObject(rows.getTimestamp(9));
        values.add(Float.floatToRawIntBits(rows.getFloat(10)));
      }
    }
  },

  /** As {@link #MIXED}, by label. */
  LABELLED {
    @Override
    void readAll(ResultSet rows, Values values) throws SQLException {
      while (rows.next()) {
        values.add(rows.getLong("id"));
        values.add(rows.getInt("i"));
        values.add(rows.getShort("s"));
        values.add(Double.doubleToRawLongBits(rows.getDouble("d")));
        values.add(rows.getBoolean("b") ? 1 : 0);
        values.addObject(rows.getString("name"));
        values.addObject(rows.getBigDecimal("price"));
        values.addObject(rows.getDate("day"));
        values.addObject(rows.getTimestamp("at_time"));
        values.add(Float.floatToRawIntBits(rows.getFloat("f")));
      }
    }
  },

  /** Three nested columns. Each driver has its own punctuation, so the check is of the digits. */
  NESTED {
    @Override
    void readAll(ResultSet rows, Values values) throws SQLException {
      while (rows.next()) {
        for (int i = 1; i <= 3; i++) {
          String text = rows.getString(i);
          values.addObject(values.checking() ? text.replaceAll("\\D", "") : text);
        }
      }
    }
  },

  OBJECT {
    @Override
    void readAll(ResultSet rows, Values values) throws SQLException {
      int columns = rows.getMetaData().getColumnCount();
      while (rows.next()) {
        for (int i = 1; i <= columns; i++) {
          values.addObject(rows.getObject(i));
        }
      }
    }
  },

  STRING {
    @Override
    void readAll(ResultSet rows, Values values) throws SQLException {
      int columns = rows.getMetaData().getColumnCount();
      while (rows.next()) {
        for (int i = 1; i <= columns; i++) {
          values.addObject(rows.getString(i));
        }
      }
    }
  };

  abstract void readAll(ResultSet rows, Values values) throws SQLException;
}
