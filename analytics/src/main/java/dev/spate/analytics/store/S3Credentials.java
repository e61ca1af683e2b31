package dev.spate.analytics.store;

import com.amazonaws.SdkClientException;
import com.amazonaws.auth.AWSCredentials;
import com.amazonaws.auth.AWSCredentialsProvider;
import com.amazonaws.auth.AWSCredentialsProviderChain;
import com.amazonaws.auth.EnvironmentVariableCredentialsProvider;
import com.amazonaws.auth.WebIdentityTokenCredentialsProvider;
import com.amazonaws.auth.profile.ProfileCredentialsProvider;
import dev.spate.generator.BadInputException;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.s3a.SimpleAWSCredentialsProvider;
import org.apache.hadoop.fs.s3a.TemporaryAWSCredentialsProvider;

/**
 * The credentials that the user gave. The chains of Hadoop and of the AWS SDK go on to ask an
 * instance metadata address, which is slow to fail and may lend a role that nobody chose.
 */
public final class S3Credentials implements AWSCredentialsProvider {
  private final AWSCredentialsProvider given;

  /** Hadoop calls this, before its first request to a bucket. */
  public S3Credentials(URI bucket, Configuration hadoop) throws IOException {
    given =
        new AWSCredentialsProviderChain(
            new TemporaryAWSCredentialsProvider(bucket, hadoop),
            new SimpleAWSCredentialsProvider(bucket, hadoop),
            new EnvironmentVariableCredentialsProvider(),
            WebIdentityTokenCredentialsProvider.create(),
            profile());
    try {
      given.getCredentials();
    } catch (SdkClientException none) { // Not kept: it may quote a line of the credentials file.
      throw new BadInputException(
          "no AWS credentials for bucket '"
              + bucket.getHost()
              + "'; set AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY, or AWS_PROFILE to a profile"
              + " of ~/.aws/credentials");
    }
  }

  /** This SDK does not know the variable by which the AWS command line moves the file. */
  private static AWSCredentialsProvider profile() {
    String file = System.getenv("AWS_SHARED_CREDENTIALS_FILE");
    return file == null || !new File(file).isFile()
        ? new ProfileCredentialsProvider()
        : new ProfileCredentialsProvider(file, null);
  }

  @Override
  public AWSCredentials getCredentials() {
    return given.getCredentials();
  }

  @Override
  public void refresh() {
    given.refresh();
  }
}
