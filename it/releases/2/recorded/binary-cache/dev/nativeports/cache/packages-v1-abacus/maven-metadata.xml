<?xml version="1.0" encoding="UTF-8"?>
<metadata>
  <groupId>dev.nativeports.cache</groupId>
  <artifactId>packages-v1-abacus</artifactId>
  <versioning>
    <release>173c43bc0cb8b5ecbba86edac2b89254</release>
    <versions>
      <version>173c43bc0cb8b5ecbba86edac2b89254</version>
    </versions>
    <lastUpdated>20261231172902</lastUpdated>
  </versioning>
</metadata>
