use std::collections::BTreeMap;

use sprigg_material::{
    Anisotropy, Blend, Cull, Depth, Filter, Literal, MaterialBuilder, MaterialRecipe, Mipmaps, Parameter,
    ParameterType, Payload, ProgramRecipe, Sampling, Semantic, ShaderSource, State, Topology, VertexLayout,
    Wrap,
};

use crate::PackedMaterial;
use crate::wire::{Put, Reader, Result, Take, Writer, fields, invalid, keywords, unknown};

keywords!(
    Anisotropy,
    Blend,
    Cull,
    Depth,
    Filter,
    Mipmaps,
    ParameterType,
    Semantic,
    Topology,
    VertexLayout,
    Wrap
);

fields! {
    Sampling { minification, magnification, mipmaps, wrap_u, wrap_v, anisotropy } = Self::CRISP;
    State { blend, depth, depth_write, cull } = Self::new(Blend::Opaque);
    Parameter { key, ty, array, required, semantic, default } = Self::new("", ParameterType::Float);
    PackedMaterial { program, recipe };
}

impl Put for ProgramRecipe {
    fn put(&self, out: &mut Writer) {
        out.put([&self.vertex, &self.fragment].map(|stage| (stage.name(), stage.text())));
    }
}

impl Take for ProgramRecipe {
    fn take(input: &mut Reader<'_>) -> Result<Self> {
        let mut stage = || input.take::<(String, String)>().map(|(name, text)| ShaderSource::new(name, text));
        Ok(Self::new(stage()?, stage()?))
    }
}

impl Put for MaterialRecipe {
    fn put(&self, out: &mut Writer) {
        out.put((self.layout(), self.topology(), self.state())).list(self.parameters());
        out.put((self.defaults(), self.sampling(), self.bindings()));
    }
}

impl Take for MaterialRecipe {
    fn take(input: &mut Reader<'_>) -> Result<Self> {
        let mut builder = Self::builder(input.take()?, input.take()?).state(input.take()?);
        builder = input.take::<Vec<_>>()?.into_iter().fold(builder, MaterialBuilder::parameter);
        for (key, value) in input.take::<BTreeMap<String, Literal>>()? {
            builder = builder.default_value(key, value);
        }
        for (key, sampling) in input.take::<BTreeMap<String, _>>()? {
            builder = builder.sampling(key, sampling);
        }
        for (backend, payload) in input.take::<BTreeMap<String, _>>()? {
            builder = builder.binding(backend, payload);
        }
        builder.build().map_err(invalid)
    }
}

impl Put for Literal {
    fn put(&self, out: &mut Writer) {
        match self {
            Self::Float(value) => out.put((0_u8, value)),
            Self::Int(value) => out.put((1_u8, value)),
            Self::Uint(value) => out.put((2_u8, value)),
            Self::Bool(value) => out.put((3_u8, value)),
            Self::Vec2(value) => out.put((4_u8, value)),
            Self::Vec3(value) => out.put((5_u8, value)),
            Self::Vec4(value) => out.put((6_u8, value)),
            Self::Mat4(value) => out.put((7_u8, value)),
            Self::Array(values) => out.put(8_u8).list(values.iter()),
            _ => out.refuse("this kind of literal"),
        };
    }
}

impl Take for Literal {
    fn take(input: &mut Reader<'_>) -> Result<Self> {
        match input.take()? {
            0 => input.take().map(Self::Float),
            1 => input.take().map(Self::Int),
            2 => input.take().map(Self::Uint),
            3 => input.take().map(Self::Bool),
            4 => input.take().map(Self::Vec2),
            5 => input.take().map(Self::Vec3),
            6 => input.take().map(Self::Vec4),
            7 => input.take().map(Self::Mat4),
            8 => input.nested::<Vec<Self>>().map(Self::array),
            other => Err(unknown("literal", other)),
        }
    }
}

impl Put for Payload {
    fn put(&self, out: &mut Writer) {
        match self {
            Self::Null => out.put(0_u8),
            Self::Bool(value) => out.put((1_u8, value)),
            Self::Integer(value) => out.put((2_u8, value)),
            Self::Float(value) => out.put((3_u8, value)),
            Self::String(value) => out.put((4_u8, value)),
            Self::List(values) => out.nested(|out| out.put((5_u8, values))),
            Self::Map(values) => out.nested(|out| out.put((6_u8, values))),
        };
    }
}

impl Take for Payload {
    fn take(input: &mut Reader<'_>) -> Result<Self> {
        match input.take()? {
            0 => Ok(Self::Null),
            1 => input.take().map(Self::Bool),
            2 => input.take().map(Self::Integer),
            3 => input.take().map(Self::Float),
            4 => input.take().map(Self::String),
            5 => input.nested().map(Self::List),
            6 => input.nested().map(Self::Map),
            other => Err(unknown("payload", other)),
        }
    }
}
