<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>example</groupId>
    <artifactId>ide</artifactId>
    <version>1</version>
  </parent>
  <artifactId>app</artifactId>

  <properties>
    <nativeports.ports>demo,extra?</nativeports.ports>
  </properties>

  <dependencies>
    <dependency>
      <groupId>example</groupId>
      <artifactId>library</artifactId>
      <version>1</version>
    </dependency>
  </dependencies>
</project>
