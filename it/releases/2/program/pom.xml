<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>example</groupId>
  <artifactId>program</artifactId>
  <version>1</version>

  <properties>
    <maven.compiler.release>17</maven.compiler.release>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
  </properties>

  <repositories>
    <repository>
      <id>release</id>
      <url>file://${project.basedir}/../recorded/repository</url>
    </repository>
  </repositories>

  <build>
    <resources>
      <resource>
        <directory>src/main/filtered</directory>
        <filtering>true</filtering>
        <targetPath>${project.build.directory}</targetPath>
      </resource>
    </resources>
    <plugins>
      <plugin>
        <groupId>dev.nativeports</groupId>
        <artifactId>nativeports-maven-plugin</artifactId>
        <version>${it.pluginVersion}</version>
        <extensions>true</extensions>
        <configuration>
          <ports>
            <port>abacus>=1.1</port>
            <port>absent?</port>
            <port><name>hiredis</name><sources>system</sources></port>
            <port><name>libuv</name><minimum>1.40</minimum><sources>system</sources></port>
          </ports>
          <registries>
            <registry>
              <kind>filesystem</kind>
              <path>../recorded/registry</path>
              <packages>ab*</packages>
            </registry>
          </registries>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <version>3.13.0</version>
      </plugin>
    </plugins>
  </build>
</project>
