package dev.kindling.sql;

import static dev.kindling.errors.SqlExceptions.unsupported;

import com.google.common.primitives.Ints;
import dev.kindling.arrow.DataTypes;
import dev.kindling.errors.SqlState;
import dev.kindling.proto.DataType;
import dev.kindling.proto.DataType.KindCase;
import dev.kindling.sql.Lexer.Token;
import dev.kindling.types.TypeFamily;
import java.sql.JDBCType;
import java.sql.SQLException;
import java.sql.Types;
import java.util.StringJoiner;

/** Reads the type names of {@code createArrayOf} and {@code createStruct}: Spark's and JDBC's. */
public final class TypeNames {
  private static final int DEEPEST_NESTING = 100;

  private final String name;
  private final Lexer lexer;

  private TypeNames(String name) {
    this.name = name;
    this.lexer = Lexer.atFirstToken(name);
  }

  /**
   * What the name leaves to the values is VOID, as after a bare {@code STRUCT}. A bare {@code
   * DECIMAL} has precision 0.
   */
  public static DataType parse(String name) throws SQLException {
    TypeNames parser = new TypeNames(name);
    DataType type = parser.type(0);
    parser.require(parser.lexer.token() == Token.END);
    return type;
  }

  private DataType type(int depth) throws SQLException {
    require(depth < DEEPEST_NESTING);
    StringJoiner words = new StringJoiner(" ");
    for (; lexer.token() == Token.WORD; lexer.next()) {
      words.add(lexer.keyword());
    }
    if (lexer.skip('<')) {
      DataType nested = nested(words.toString(), depth + 1);
      require(lexer.skip('>'));
      return nested;
    }
    int precision = 0;
    int scale = 0;
    if (lexer.skip('(')) {
      precision = number();
      scale = lexer.skip(',') ? number() : 0;
      require(lexer.skip(')'));
    }
    KindCase kind = kind(words.toString());
    if (kind != KindCase.DECIMAL) {
      return DataTypes.of(kind);
    }
    require(scale <= precision && precision <= TypeFamily.DECIMAL.maxPrecision());
    return DataTypes.decimal(precision, scale);
  }

  private DataType nested(String family, int depth) throws SQLException {
    if (family.equals("ARRAY")) {
      return DataTypes.array(type(depth));
    }
    if (family.equals("MAP")) {
      DataType key = type(depth);
      require(lexer.skip(','));
      return DataTypes.map(key, type(depth));
    }
    require(family.equals("STRUCT"));
    DataType.Struct.Builder fields = DataType.Struct.newBuilder();
    while (!lexer.is('>')) {
      require((fields.getFieldsCount() == 0 || lexer.skip(',')) && lexer.isName());
      String field = lexer.name();
      lexer.next();
      lexer.skip(':');
      fields.addFields(DataTypes.field(field, type(depth)));
    }
    return DataTypes.struct(fields.build());
  }

  private KindCase kind(String words) throws SQLException {
    if (words.startsWith("INTERVAL ")) {
      return words.endsWith("YEAR") || words.endsWith("MONTH")
          ? KindCase.YEAR_MONTH_INTERVAL
          : KindCase.DAY_TIME_INTERVAL;
    }
    switch (words) {
      case "BYTE":
        return KindCase.BYTE;
      case "SHORT":
        return KindCase.SHORT;
      case "INT":
        return KindCase.INTEGER;
      case "LONG":
        return KindCase.LONG;
      case "FLOAT":
        return KindCase.FLOAT;
      case "STRING":
      case "TEXT":
      case "UUID":
        return KindCase.STRING;
      case "TIMESTAMP_LTZ":
        return KindCase.TIMESTAMP;
      case "TIMESTAMP_NTZ":
        return KindCase.TIMESTAMP_NTZ;
      case "VOID":
      case "MAP":
        return KindCase.NULL;
      default:
        try {
          return kindOf(JDBCType.valueOf(words).getVendorTypeNumber());
        } catch (IllegalArgumentException e) {
          throw unknown();
        }
    }
  }

  /** The Spark type for a constant of {@link Types}, or NULL where that depends on the value. */
  public static KindCase kindOf(int jdbcType) throws SQLException {
    switch (jdbcType) {
      case Types.BIT:
      case Types.BOOLEAN:
        return KindCase.BOOLEAN;
      case Types.TINYINT:
        return KindCase.BYTE;
      case Types.SMALLINT:
        return KindCase.SHORT;
      case Types.INTEGER:
        return KindCase.INTEGER;
      case Types.BIGINT:
        return KindCase.LONG;
      case Types.REAL:
        return KindCase.FLOAT;
      case Types.FLOAT:
      case Types.DOUBLE:
        return KindCase.DOUBLE;
      case Types.NUMERIC:
      case Types.DECIMAL:
        return KindCase.DECIMAL;
      case Types.CHAR:
      case Types.VARCHAR:
      case Types.LONGVARCHAR:
      case Types.CLOB:
      case Types.NCHAR:
      case Types.NVARCHAR:
      case Types.LONGNVARCHAR:
      case Types.NCLOB:
      case Types.SQLXML:
      case Types.DATALINK:
        return KindCase.STRING;
      case Types.BINARY:
      case Types.VARBINARY:
      case Types.LONGVARBINARY:
      case Types.BLOB:
        return KindCase.BINARY;
      case Types.DATE:
        return KindCase.DATE;
      case Types.TIME:
        return KindCase.TIME;
      case Types.TIMESTAMP:
      case Types.TIMESTAMP_WITH_TIMEZONE:
        return KindCase.TIMESTAMP;
      case Types.NULL:
      case Types.OTHER:
      case Types.JAVA_OBJECT:
      case Types.ARRAY:
      case Types.STRUCT:
        return KindCase.NULL;
      default:
        throw unsupported("values of the JDBC type " + jdbcType);
    }
  }

  private int number() throws SQLException {
    Integer number = Ints.tryParse(lexer.text());
    if (number == null) {
      throw unknown();
    }
    lexer.next();
    return number;
  }

  private void require(boolean wellFormed) throws SQLException {
    if (!wellFormed) {
      throw unknown();
    }
  }

  private SQLException unknown() {
    return SqlState.INVALID_ARGUMENT.exception(name + " is not a type that a parameter can have");
  }
}
