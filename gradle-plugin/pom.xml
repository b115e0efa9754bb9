<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.nativeports</groupId>
    <artifactId>nativeports-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>nativeports-gradle-plugin</artifactId>

  <name>nativeports Gradle plugin</name>
  <description>Finds or installs native libraries, and generates their bindings, in a Gradle build.</description>

  <properties>
    <!-- Gradle generates the subclasses of abstract tasks and extensions, and injects into those. -->
    <errorprone.exceptions>-Xep:JavaxInjectOnAbstractMethod:OFF -Xep:InjectOnConstructorOfAbstractClass:OFF</errorprone.exceptions>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.nativeports</groupId>
      <artifactId>nativeports-standalone</artifactId>
      <version>${project.version}</version>
    </dependency>
    <!-- The oldest supported Gradle, so that no newer API is used by accident. -->
    <dependency>
      <groupId>dev.gradleplugins</groupId>
      <artifactId>gradle-api</artifactId>
      <version>8.11.1</version>
      <scope>provided</scope>
      <exclusions>
        <exclusion>
          <groupId>org.codehaus.groovy</groupId>
          <artifactId>groovy-all</artifactId>
        </exclusion>
        <exclusion>
          <groupId>org.jetbrains.kotlin</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>org.jspecify</groupId>
      <artifactId>jspecify</artifactId>
      <version>1.0.0</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>com.tngtech.archunit</groupId>
      <artifactId>archunit</artifactId>
      <version>${archunit.version}</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <!-- The engine goes in as a file, for a class loader of its own; see IsolatedEngine. -->
        <artifactId>maven-dependency-plugin</artifactId>
        <version>3.8.1</version>
        <executions>
          <execution>
            <phase>prepare-package</phase>
            <goals>
              <goal>copy-dependencies</goal>
            </goals>
            <configuration>
              <includeArtifactIds>nativeports-standalone</includeArtifactIds>
              <outputDirectory>${project.build.outputDirectory}/dev/nativeports/gradle</outputDirectory>
              <stripVersion>true</stripVersion>
              <overWriteSnapshots>true</overWriteSnapshots>
              <overWriteReleases>true</overWriteReleases>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <!-- The last build's jar is shaded already. -->
          <forceCreation>true</forceCreation>
        </configuration>
      </plugin>
      <plugin>
        <!-- Only the engine's API is on the build's class path, and the plugin has no dependency. -->
        <artifactId>maven-shade-plugin</artifactId>
        <version>${shade.version}</version>
        <executions>
          <execution>
            <goals>
              <goal>shade</goal>
            </goals>
            <configuration>
              <artifactSet>
                <includes>
                  <include>dev.nativeports:nativeports-standalone</include>
                </includes>
              </artifactSet>
              <filters>
                <filter>
                  <artifact>dev.nativeports:nativeports-standalone</artifact>
                  <includes>
                    <include>dev/nativeports/api/**</include>
                    <include>dev/nativeports/secret/**</include>
                    <include>META-INF/LICENSE</include>
                  </includes>
                </filter>
              </filters>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
