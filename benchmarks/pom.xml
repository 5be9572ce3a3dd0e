<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.kindling</groupId>
    <artifactId>kindling-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>kindling-benchmarks</artifactId>
  <description>Kindling beside its peers</description>

  <properties>
    <maven.compiler.release>17</maven.compiler.release>
  </properties>

  <dependencies>
    <!-- For the floor's messages and gRPC. Each driver is on the class path of its own JVM only. -->
    <dependency>
      <groupId>dev.kindling</groupId>
      <artifactId>kindling-connect-transport</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.kindling</groupId>
      <artifactId>kindling-local-spark</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>io.trino.tpch</groupId>
      <artifactId>tpch</artifactId>
      <version>1.2</version>
    </dependency>
    <dependency>
      <groupId>tools.profiler</groupId>
      <artifactId>async-profiler</artifactId>
      <version>4.6</version>
    </dependency>
  </dependencies>

  <build>
    <finalName>benchmarks</finalName>
    <plugins>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <!-- bin/common.sh takes this jar's time for the time of the last build. -->
          <forceCreation>true</forceCreation>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <executions>
          <execution>
            <id>copy-libraries</id>
            <phase>prepare-package</phase>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
