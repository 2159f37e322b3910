package dev.pannier.benchmarks.storage;

import dev.pannier.ObjectSerializer;
import java.io.Serializable;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.mule.DefaultMuleContext;
import org.mule.api.MuleContext;
import org.mule.api.MuleException;
import org.mule.api.config.ConfigurationBuilder;
import org.mule.api.store.ListableObjectStore;
import org.mule.config.DefaultMuleConfiguration;
import org.mule.config.builders.AbstractConfigurationBuilder;
import org.mule.config.builders.DefaultsConfigurationBuilder;
import org.mule.context.DefaultMuleContextBuilder;
import org.mule.context.DefaultMuleContextFactory;
import org.mule.util.queue.DefaultQueueConfiguration;
import org.mule.util.queue.Queue;

/** The persistent store and queue of a running Mule 3.9.0. */
final class MuleSubjects {
  private final MuleContext mule;

  MuleSubjects(Path directory, @Nullable ObjectSerializer serializer) throws MuleException {
    DefaultMuleConfiguration configuration = new DefaultMuleConfiguration();
    configuration.setId("benchmark");
    configuration.setWorkingDirectory(directory.toString());
    DefaultMuleContextBuilder builder = new DefaultMuleContextBuilder();
    builder.setMuleConfiguration(configuration);
    List<ConfigurationBuilder> steps = new ArrayList<>();
    if (serializer != null) {
      steps.add(
          new AbstractConfigurationBuilder() {
            @Override
            protected void doConfigure(MuleContext context) {
              ((DefaultMuleContext) context).setObjectSerializer(new MuleAdapter(serializer));
            }
          });
    }
    steps.add(new DefaultsConfigurationBuilder());
    mule = new DefaultMuleContextFactory().createMuleContext(steps, builder);
    mule.start();
    if (mule.getObjectSerializer() instanceof MuleAdapter == (serializer == null)) {
      throw new IllegalStateException("Mule does not use the serializer that it was given");
    }
  }

  Subject store() {
    ListableObjectStore<Serializable> store =
        mule.getObjectStoreManager().getObjectStore("store", true);
    return new Subject() {
      @Override
      public Object transact(String key, Object value) throws MuleException {
        store.store(key, (Serializable) value);
        return store.retrieve(key);
      }

      @Override
      public void tidy() throws MuleException {
        store.clear();
      }

      @Override
      public void close() {
        mule.dispose();
      }
    };
  }

  Subject queue(List<Object> backlog) throws MuleException, InterruptedException {
    mule.getQueueManager().setQueueConfiguration("queue", new DefaultQueueConfiguration(0, true));
    Queue queue = mule.getQueueManager().getQueueSession().getQueue("queue");
    for (Object message : backlog) {
      queue.put((Serializable) message);
    }
    return new Subject() {
      @Override
      public Object transact(String key, Object value) throws MuleException, InterruptedException {
        queue.put((Serializable) value);
        return queue.take();
      }

      @Override
      public void close() {
        mule.dispose();
      }
    };
  }
}
