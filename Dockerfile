FROM python:3.11-slim AS build
RUN python -m venv /opt/bingohall
COPY requirements.txt /src/
RUN /opt/bingohall/bin/pip install --no-cache-dir --requirement /src/requirements.txt
COPY . /src/
RUN /opt/bingohall/bin/pip install --no-cache-dir --no-deps /src

FROM python:3.11-slim
RUN useradd --uid 10001 --create-home bingohall \
    && install -d -o bingohall -g bingohall -m 700 /data /second-disk
COPY --from=build /opt/bingohall /opt/bingohall
ENV PATH=/opt/bingohall/bin:$PATH BINGOHALL_DATA_DIR=/data BINGOHALL_IN_CONTAINER=1 PYTHONUNBUFFERED=1
USER bingohall
WORKDIR /data
VOLUME /data
EXPOSE 8000 8443 8470
CMD ["bingohall", "serve", "--host", "0.0.0.0", "--port", "8000"]
