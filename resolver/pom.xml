<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.nativeports</groupId>
    <artifactId>nativeports-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>nativeports-resolver</artifactId>

  <name>nativeports resolver</name>
  <description>The engine's network on Maven Resolver, which all front ends share. It is no public API.</description>

  <dependencies>
    <dependency>
      <groupId>dev.nativeports</groupId>
      <artifactId>nativeports-core</artifactId>
      <version>${project.version}</version>
    </dependency>
    <!-- That of the oldest supported Maven, so that no newer API is used by accident. -->
    <dependency>
      <groupId>org.apache.maven.resolver</groupId>
      <artifactId>maven-resolver-spi</artifactId>
      <version>1.6.3</version>
      <scope>provided</scope>
    </dependency>
  </dependencies>
</project>
