<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.kindling</groupId>
    <artifactId>kindling-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>kindling-jdbc</artifactId>
  <description>A JDBC driver for Apache Spark over Spark Connect</description>

  <dependencies>
    <dependency>
      <groupId>dev.kindling</groupId>
      <artifactId>kindling-metadata</artifactId>
      <version>${project.version}</version>
      <optional>true</optional>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-jdk14</artifactId>
      <version>${slf4j.version}</version>
      <optional>true</optional>
    </dependency>
  </dependencies>
</project>
