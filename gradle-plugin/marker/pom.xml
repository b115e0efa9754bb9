<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.nativeports</groupId>
    <artifactId>nativeports-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
    <relativePath>../..</relativePath>
  </parent>

  <artifactId>dev.nativeports.gradle.plugin</artifactId>
  <packaging>pom</packaging>

  <name>nativeports Gradle plugin marker</name>
  <description>How Gradle finds the plugin whose id is dev.nativeports.</description>

  <dependencies>
    <dependency>
      <groupId>dev.nativeports</groupId>
      <artifactId>nativeports-gradle-plugin</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>
</project>
