package dev.kindling.arrow;

/** A GEOMETRY or GEOGRAPHY value: well-known binary, and the id of its reference system. */
final class Geometry {
  private final int srid;
  private final byte[] wkb;

  Geometry(int srid, byte[] wkb) {
    this.srid = srid;
    this.wkb = wkb;
  }

  int srid() {
    return srid;
  }

  byte[] wkb() {
    return wkb;
  }
}
