package dev.kindling.arrow;

/** A GEOMETRY or GEOGRAPHY value: well-known binary, and the id of its reference system. */
public final class Geometry {
  private final int srid;
  private final byte[] wkb;

  Geometry(int srid, byte[] wkb) {
    this.srid = srid;
    this.wkb = wkb;
  }

  public int srid() {
    return srid;
  }

  public byte[] wkb() {
    return wkb;
  }
}
