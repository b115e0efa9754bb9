<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>example</groupId>
  <artifactId>mpi-example</artifactId>
  <version>1</version>

  <properties>
    <maven.compiler.release>17</maven.compiler.release>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
  </properties>

  <build>
    <plugins>
      <plugin>
        <groupId>dev.nativeports</groupId>
        <artifactId>nativeports-maven-plugin</artifactId>
        <version>0.1.0-SNAPSHOT</version>
        <extensions>true</extensions>
        <configuration>
          <ports><port>mpi</port></ports>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <version>3.13.0</version>
      </plugin>
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>exec-maven-plugin</artifactId>
        <version>3.5.1</version>
        <configuration>
          <executable>${nativeports.mpi.mpiexec}</executable>
          <arguments>
            <argument>-n</argument>
            <argument>4</argument>
            <argument>${java.home}/bin/java</argument>
            <argument>--enable-native-access=ALL-UNNAMED</argument>
            <argument>-classpath</argument>
            <classpath/>
            <argument>example.Main</argument>
          </arguments>
          <!-- Open MPI 4 and 5 otherwise refuse to start more ranks than there are cores. -->
          <environmentVariables>
            <OMPI_MCA_rmaps_base_oversubscribe>1</OMPI_MCA_rmaps_base_oversubscribe>
            <PRTE_MCA_rmaps_default_mapping_policy>:oversubscribe</PRTE_MCA_rmaps_default_mapping_policy>
          </environmentVariables>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
